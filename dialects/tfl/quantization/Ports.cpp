//===- Ports.cpp - The types of the inputs and outputs of a model ---------===//

#include "dialects/tfl/quantization/Ports.h"

#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tfl/quantization/Pairs.h"
#include "dialects/tfl/quantization/Parameters.h"
#include "dialects/tfl/quantization/Passes.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_MODIFYIONODESPASS
#include "dialects/tfl/quantization/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;
using func::FuncOp;
using quant::QuantizedType;

void TFL::retypePorts(FuncOp function, PortType getInput, PortType getOutput,
                      bool needsOneUse) {
  if (!function.getBody().hasOneBlock())
    return;
  for (BlockArgument argument : function.getArguments()) {
    QuantizedType inner = isReal(argument) ? getGivenType(argument) : nullptr;
    QuantizedType outer = inner ? getInput(inner) : nullptr;
    if (!outer)
      continue;
    Operation *quantize = *argument.user_begin();
    argument.setType(Shape::of(quantize->getResult(0)).toType(outer));
    if (outer == inner) {
      quantize->replaceAllUsesWith(ValueRange(argument));
      quantize->erase();
    }
  }
  Operation *terminator = function.front().getTerminator();
  OpBuilder builder(terminator);
  for (OpOperand &output : terminator->getOpOperands()) {
    auto dequantize = output.get().getDefiningOp<DequantizeOp>();
    QuantizedType inner = dequantize ? getGivenType(dequantize) : nullptr;
    QuantizedType outer = inner ? getOutput(inner) : nullptr;
    if (!outer || (needsOneUse && !dequantize->hasOneUse()))
      continue;
    Value source = dequantize.getInput();
    output.set(outer == inner ? source
                              : createQuantize(builder, source, outer,
                                               /*isVolatile=*/false));
    if (dequantize->use_empty())
      dequantize.erase();
  }
  function.setType(builder.getFunctionType(function.front().getArgumentTypes(),
                                           terminator->getOperandTypes()));
}

namespace {
struct ModifyIONodesPass : TFL::impl::ModifyIONodesPassBase<ModifyIONodesPass> {
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    auto isKnown = [](StringRef name) {
      return llvm::is_contained({"float32", "int8", "uint8", "int16"}, name);
    };
    if (types.size() == 2 && llvm::all_of(types, isKnown))
      return success();
    return emitError(UnknownLoc::get(context),
                     "the inputs and the outputs each need one type of "
                     "float32, int8, uint8 and int16");
  }

  QuantizedType getPortType(StringRef name, QuantizedType inner) {
    if (name == "float32")
      return nullptr;
    Parameters parameters = Parameters::of(inner);
    if (parameters.bits == (name == "int16" ? 16 : 8))
      return parameters.withSign(name != "uint8").getType(&getContext());
    emitError(getOperation().getLoc())
        << "a port of " << parameters.bits << " bits cannot be " << name;
    signalPassFailure();
    return nullptr;
  }

  void runOnOperation() override {
    FuncOp function = getOperation();
    if (function.getName() == "main" ||
        function->hasAttr(TF::kEntryFunctionAttr))
      retypePorts(
          function,
          [&](QuantizedType inner) { return getPortType(types[0], inner); },
          [&](QuantizedType inner) { return getPortType(types[1], inner); },
          /*needsOneUse=*/false);
  }
};
} // namespace
