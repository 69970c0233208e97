//===- FinishConversion.cpp - Ops that have no builtin form ---------------===//

#include "dialects/tf_executor/graphdef/NodeDefs.h"
#include "dialects/tf_saved_model/ir/SavedModelOps.h"
#include "dialects/tfl/flatbuffer/FlatBuffer.h"
#include "passes/tf_to_tfl/Passes.h"
#include "passes/tf_to_tfl/Rewrites.h"

#include "flatbuffers/flexbuffers.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_FINISHCONVERSIONPASS
#include "passes/tf_to_tfl/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

//===----------------------------------------------------------------------===//
// Options as FlexBuffers
//===----------------------------------------------------------------------===//

static bool canEncode(Attribute value) {
  if (auto array = dyn_cast<ArrayAttr>(value))
    return llvm::all_of(array, canEncode);
  return isa<IntegerAttr, FloatAttr, StringAttr>(value) ||
         (isa<TypeAttr>(value) &&
          cast<TypeAttr>(value).getValue().isIntOrFloat());
}

static void encode(flexbuffers::Builder &builder, Attribute value) {
  if (auto flag = dyn_cast<BoolAttr>(value))
    builder.Bool(flag.getValue());
  else if (auto integer = dyn_cast<IntegerAttr>(value))
    builder.Int(integer.getValue().getSExtValue());
  else if (auto real = dyn_cast<FloatAttr>(value))
    builder.Float(real.getValueAsDouble());
  else if (auto string = dyn_cast<StringAttr>(value))
    builder.String(string.str());
  else if (auto type = dyn_cast<TypeAttr>(value))
    builder.Int(getTensorTypeCode(type.getValue()).value_or(-1));
  else
    builder.Vector([&] {
      for (Attribute element : cast<ArrayAttr>(value))
        encode(builder, element);
    });
}

/// Replaces `op`, which is `source` or its wrapper. A Flex op holds its node;
/// any other holds a map of its attributes.
static LogicalResult replaceWithCustomOp(Operation *op, Operation *source,
                                         bool isFlex) {
  std::string name = source->getName().stripDialect().str();
  flexbuffers::Builder options;
  if (isFlex) {
    FailureOr<std::string> node = tf_executor::serializeNodeDef(source);
    if (failed(node))
      return failure();
    options.Vector([&] {
      options.String(name);
      options.String(*node);
    });
  } else {
    options.Map([&] {
      for (NamedAttribute attribute : source->getAttrDictionary()) {
        StringRef key = attribute.getName();
        if (key == TF::kDeviceAttr || key.starts_with("_") ||
            !canEncode(attribute.getValue()))
          continue;
        options.Key(key.str());
        encode(options, attribute.getValue());
      }
    });
  }
  options.Finish();
  IRRewriter rewriter(op);
  rewriter.replaceOpWithNewOp<CustomOp>(
      op, op->getResultTypes(), op->getOperands(),
      (isFlex ? "Flex" : "") + name,
      rewriter.getAttr<ConstBytesAttr>(llvm::toStringRef(options.GetBuffer())));
  return success();
}

//===----------------------------------------------------------------------===//
// The pass
//===----------------------------------------------------------------------===//

/// The initializers stay as the functions that `tfl.call_once` names.
static void dropSessionInitializer(ModuleOp module) {
  for (func::FuncOp function :
       tf_saved_model::getInitializerFunctions(module)) {
    if (!function.isExternal() &&
        function.front().without_terminator().empty()) {
      function.erase();
      continue;
    }
    function->removeAttr(tf_saved_model::kExportedNamesAttr);
    function->removeAttr(tf_saved_model::kInitializerTypeAttr);
    function.setPrivate();
  }
  if (auto initializer = tf_saved_model::getSessionInitializer(module))
    initializer.erase();
}

namespace {
struct FinishConversionPass
    : TFL::impl::FinishConversionPassBase<FinishConversionPass> {
  using Base::Base;

  void runOnOperation() override;
  /// Converts `op` if it needs that, and says what stands in the way.
  std::optional<std::string> finish(Operation *op);
};
} // namespace

std::optional<std::string> FinishConversionPass::finish(Operation *op) {
  Operation *source =
      isa<CustomTfOp>(op) ? &op->getRegion(0).front().front() : op;
  if (!TF::isTFOp(source)) {
    if (isa_and_present<TFLDialect>(op->getDialect()))
      return findRuntimeObstacle(op);
    if (isa<arith::ConstantOp, func::FuncOp, func::ReturnOp, ModuleOp>(op) ||
        op->getName().getDialectNamespace() == "quantfork")
      return std::nullopt;
    return "has no place in a .tflite file";
  }
  bool callsFunctions = source->getNumRegions() != 0;
  source->getAttrDictionary().walk(
      [&](SymbolRefAttr) { callsFunctions = true; });
  if (callsFunctions || source->hasTrait<OpTrait::IsTerminator>())
    return "has no builtin form, and runs code that a custom op cannot hold";
  bool isFlex = !isUnknownOp(source);
  if (isFlex && !allowFlexOps)
    return "has no builtin form for these types and attributes; allow-flex-ops "
           "leaves it to the Flex delegate";
  if (!isFlex && !allowCustomOps)
    return "is not an op of TensorFlow; allow-custom-ops leaves it to a kernel "
           "of yours";
  if (failed(replaceWithCustomOp(op, source, isFlex)))
    return "has attributes that a node cannot hold";
  return std::nullopt;
}

void FinishConversionPass::runOnOperation() {
  ModuleOp module = getOperation();
  dropSessionInitializer(module);
  module->removeAttr(kLegalizeVariablesAttr);
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) {
    if (!isa_and_present<CustomTfOp>(op->getParentOp()) &&
        !isa<TF::YieldOp>(op))
      ops.push_back(op);
  });

  SmallVector<std::pair<Operation *, std::string>> obstacles;
  SetVector<StringRef> names;
  for (Operation *op : ops) {
    std::optional<std::string> obstacle = finish(op);
    if (!obstacle)
      continue;
    if (isa<CustomTfOp>(op))
      op = &op->getRegion(0).front().front();
    obstacles.emplace_back(op, *obstacle);
    names.insert(op->getName().getStringRef());
  }
  if (obstacles.empty())
    return;
  InFlightDiagnostic error = emitError(module.getLoc())
                             << "cannot convert to TensorFlow Lite: "
                             << llvm::join(names, ", ");
  for (auto [op, obstacle] : obstacles)
    error.attachNote(op->getLoc())
        << "'" << op->getName() << "' of type "
        << FunctionType::get(&getContext(), op->getOperandTypes(),
                             op->getResultTypes())
        << " " << obstacle;
  signalPassFailure();
}
