//===- XlaRewrite.cpp - Launches clusters through XLA ---------------------===//

#include "dialects/tf_device/transforms/xla/Passes.h"

#include "dialects/interfaces/Symbols.h"
#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf_device/ir/DeviceOps.h"

namespace mlir::tf_device {
#define GEN_PASS_DEF_XLAREWRITEPASS
#include "dialects/tf_device/transforms/xla/Passes.h.inc"
} // namespace mlir::tf_device

using namespace mlir;
using namespace mlir::tf_device;

/// The positions of `types`, those of resources last.
static SmallVector<unsigned> orderResourcesLast(TypeRange types) {
  SmallVector<unsigned> order, resources;
  for (auto [index, type] : llvm::enumerate(types))
    (tf_type::isResource(type) ? resources : order).push_back(index);
  order.append(resources);
  return order;
}

static void permuteArguments(func::FuncOp function, ArrayRef<unsigned> order) {
  SmallVector<DictionaryAttr> attributes;
  function.getAllArgAttrs(attributes);
  Block &body = function.front();
  for (unsigned index : order) {
    BlockArgument old = body.getArgument(index);
    old.replaceAllUsesWith(body.addArgument(old.getType(), old.getLoc()));
  }
  body.eraseArguments(0, order.size());
  function.setType(FunctionType::get(function.getContext(),
                                     body.getArgumentTypes(),
                                     function.getResultTypes()));
  function.setAllArgAttrs(llvm::map_to_vector(
      order, [&](unsigned index) { return attributes[index]; }));
  function->removeAttr(TF::kInputShapesAttr);
}

static void replaceWithLaunch(ClusterFuncOp call, func::FuncOp callee) {
  SmallVector<Value> values, resources;
  for (Value operand : call.getArgs())
    (tf_type::isResource(operand.getType()) ? resources : values)
        .push_back(operand);
  IRRewriter rewriter(call);
  auto launch =
      TF::XlaLaunchOp::create(rewriter, call.getLoc(), call.getResultTypes(),
                              /*constants=*/ValueRange(), values, resources,
                              SymbolRefAttr::get(callee));
  TF::copyDeviceAndUnderscoredAttributes(call, launch);
  rewriter.replaceOp(call, launch);
}

namespace {
struct XlaRewritePass : tf_device::impl::XlaRewritePassBase<XlaRewritePass> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    llvm::MapVector<StringAttr, SmallVector<ClusterFuncOp>> callsByCallee;
    DenseSet<StringAttr> usedOtherwise;
    sluice::forEachSymbolUse(
        getOperation(), [&](Operation *op, SymbolRefAttr name) {
          auto call = dyn_cast<ClusterFuncOp>(op);
          if (call && call.getFuncAttr() == name)
            callsByCallee[name.getRootReference()].push_back(call);
          else
            usedOtherwise.insert(name.getRootReference());
        });

    for (auto &[name, calls] : callsByCallee) {
      auto callee = symbols.lookup<func::FuncOp>(name);
      if (!callee || callee.isExternal()) {
        calls.front().emitOpError("needs a function with a body");
        return signalPassFailure();
      }
      SmallVector<unsigned> order =
          orderResourcesLast(callee.getArgumentTypes());
      if (!llvm::is_sorted(order)) {
        if (usedOtherwise.contains(name)) {
          callee = callee.clone();
          callee.setPrivate();
          symbols.insert(callee);
        }
        permuteArguments(callee, order);
      }
      for (ClusterFuncOp call : calls)
        replaceWithLaunch(call, callee);
    }
  }
};
} // namespace
