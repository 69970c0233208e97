//===- Kernels.cpp - What the stablehlo evaluators compute with -----------===//

#include "dialects/stablehlo/evaluation/Kernels.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;
using namespace mlir::stablehlo;

std::optional<Binary> stablehlo::getBinaryKernel(Operation *op, DType dtype) {
  bool isBool = dtype == DType::Bool;
  return llvm::StringSwitch<std::optional<Binary>>(op->getName().getStringRef())
      .Case(AddOp::getOperationName(), isBool ? Binary::Or : Binary::Add)
      .Case(AndOp::getOperationName(), Binary::And)
      .Case(Atan2Op::getOperationName(), Binary::Atan2)
      .Case(DivOp::getOperationName(), Binary::TotalDiv)
      .Case(MaxOp::getOperationName(), isBool ? Binary::Or : Binary::Max)
      .Case(MinOp::getOperationName(), isBool ? Binary::And : Binary::Min)
      .Case(MulOp::getOperationName(), isBool ? Binary::And : Binary::Mul)
      .Case(OrOp::getOperationName(), Binary::Or)
      .Case(PowOp::getOperationName(), Binary::TotalPow)
      .Case(RemOp::getOperationName(), Binary::TotalRem)
      .Case(ShiftLeftOp::getOperationName(), Binary::ShiftLeft)
      .Case(ShiftRightArithmeticOp::getOperationName(),
            Binary::ShiftRightArithmetic)
      .Case(ShiftRightLogicalOp::getOperationName(), Binary::ShiftRightLogical)
      .Case(SubtractOp::getOperationName(), Binary::Sub)
      .Case(XorOp::getOperationName(), Binary::Xor)
      .Default(std::nullopt);
}

MaybeTensor stablehlo::makeIota(OptionalLoc loc, const Shape &shape,
                                int64_t dim) {
  MaybeTensor counts = Tensor::allocate(loc, DType::I64, Shape{shape[dim]});
  if (failed(counts))
    return failure();
  llvm::copy(llvm::seq(shape[dim]), counts->getMutableData<int64_t>());
  View view{Dims(shape.getDims()), Dims(shape.getRank(), 0)};
  view.strides[dim] = 1;
  return readView(loc, *counts, view);
}

bool stablehlo::advance(MutableArrayRef<int64_t> index,
                        ArrayRef<int64_t> dims) {
  for (size_t dim = dims.size(); dim--;) {
    if (++index[dim] < dims[dim])
      return true;
    index[dim] = 0;
  }
  return false;
}

/// Runs each op of `block` once, on whole tensors.
static FailureOr<Tensors> mapAtOnce(Evaluation &e, Block &block,
                                    ArrayRef<Tensor> arguments) {
  Runtime &runtime = *e.getRuntime();
  llvm::SmallDenseMap<Value, RuntimeValue, 16> values;
  for (auto [argument, tensor] : llvm::zip(block.getArguments(), arguments))
    values[argument] = tensor;
  auto read = [&](Operation &op) {
    RuntimeValues operands;
    for (Value operand : op.getOperands())
      operands.push_back(operand.getParentBlock() == &block
                             ? values[operand]
                             : runtime.getSlot(operand));
    return operands;
  };
  for (Operation &op : block.without_terminator()) {
    FailureOr<RuntimeValues> results = runtime.evaluate(&op, read(op));
    if (failed(results))
      return failure();
    values[op.getResult(0)] = results->front();
  }
  Tensors results;
  for (const RuntimeValue &value : read(block.back())) {
    MaybeTensor result = broadcastTo(e.getLoc(), *value.getTensor(),
                                     arguments.front().getDims());
    if (failed(result))
      return failure();
    results.push_back(*result);
  }
  return results;
}

FailureOr<Tensors> stablehlo::mapRegion(Evaluation &e, Region &region,
                                        ArrayRef<Tensor> arguments) {
  Tensors inputs;
  for (auto [type, tensor] : llvm::zip(region.getArgumentTypes(), arguments)) {
    std::optional<DType> dtype = getDType(type);
    if (!dtype || Shape::of(type).getRank() != 0)
      return e.emitUnsupported("a region that does not take plain scalars");
    MaybeTensor input = convert(e.getLoc(), tensor, *dtype);
    if (failed(input))
      return failure();
    inputs.push_back(*input);
  }
  if (isElementwise(region))
    return mapAtOnce(e, region.front(), inputs);

  Tensors results;
  for (Type type : region.front().back().getOperandTypes())
    results.push_back(Tensor::allocate(getDType(type).value_or(DType::F32),
                                       inputs.front().getDims()));
  for (int64_t index = 0; index < inputs.front().getNumElements(); ++index) {
    View element{{}, {}, index};
    RuntimeValues scalars;
    for (const Tensor &input : inputs)
      scalars.push_back(*readView(e.getLoc(), input, element));
    FailureOr<RuntimeValues> values = e.getRuntime()->run(region, scalars);
    if (failed(values))
      return failure();
    for (auto [result, value] : llvm::zip(results, *values))
      copyView(result, element, *value.getTensor(), View());
  }
  return results;
}
