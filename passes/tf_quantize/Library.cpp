//===- Library.cpp - The quantized functions of Library.mlir --------------===//

#include "passes/tf_quantize/Library.h"

#include "dialects/tf/ir/Builders.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Parser/Parser.h"
#include "passes/tf_quantize/Products.h"

using namespace mlir;
using namespace mlir::TF;

static constexpr StringLiteral kSource =
#include "passes/tf_quantize/Library.mlir.inc"
    ;

QuantizedLibrary::QuantizedLibrary(MLIRContext *context)
    : module(parseSourceString<ModuleOp>(kSource, context, "Library.mlir")),
      symbols(*module) {}

static void copyMappedAttributes(Operation *product, Operation *to) {
  for (StringRef entry :
       llvm::split(getProductKind(product)->attributeMap, ',')) {
    StringRef name = entry.split(':').second;
    if (Attribute value = product->getAttr(name))
      to->setAttr(name, value);
  }
}

Value QuantizedLibrary::expand(OpBuilder &builder, Location loc, StringRef name,
                               ValueRange arguments, Operation *product) const {
  if (name == "product")
    name = getProductKind(product)->name;
  Block &body = symbols.lookup<func::FuncOp>(name).front();
  IRMapping values;
  values.map(body.getArguments(), arguments);
  for (Operation &op : body.without_terminator()) {
    if (auto call = dyn_cast<func::CallOp>(op)) {
      auto operands = llvm::map_to_vector(call.getOperands(), [&](Value value) {
        return values.lookup(value);
      });
      values.map(call.getResult(0),
                 expand(builder, loc, call.getCallee(), operands, product));
      continue;
    }
    Operation *copy = builder.clone(op, values);
    copy->setLoc(loc);
    if (copy->removeAttr(kAttributeMapAttr))
      copyMappedAttributes(product, copy);
    refineResultTypes(copy);
  }
  return values.lookup(body.getTerminator()->getOperand(0));
}
