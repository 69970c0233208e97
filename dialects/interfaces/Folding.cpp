//===- Folding.cpp - Constant folding by evaluation -----------------------===//

#include "dialects/interfaces/Folding.h"

#include "dialects/interfaces/Constants.h"
#include "dialects/interfaces/Evaluation.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace mlir::sluice;

/// Results up to this size are always worth storing.
constexpr int64_t kSmallResultBytes = 8 << 10;
constexpr int64_t kMaxGrowth = 2;
/// A kernel may spell out a splat operand, so there is a limit on those too.
constexpr int64_t kMaxSplatElements = 1 << 26;

/// Whether an attribute can hold `tensor` as a value of type `type`.
static bool canRepresent(const Tensor &tensor, Type type) {
  auto tensorType = dyn_cast<TensorType>(type);
  if (!tensorType || !areCompatible(tensor.getShape(), Shape::of(type)))
    return false;
  Type element = tensorType.getElementType();
  if (tensor.getDType() == DType::String)
    return !getDType(element);
  return (element.isIntOrIndexOrFloat() || isa<ComplexType>(element)) &&
         getDType(element) == tensor.getDType();
}

LogicalResult sluice::foldByEvaluation(Operation *op,
                                       ArrayRef<Attribute> operands,
                                       SmallVectorImpl<OpFoldResult> &results,
                                       bool allowLargeSplats) {
  for (auto [attribute, type] : llvm::zip(operands, op->getOperandTypes()))
    if (!attribute && !isa<NoneType>(type))
      return failure();
  auto evaluable = dyn_cast<EvaluableOpInterface>(op);
  if (!evaluable || op->getNumResults() == 0 || op->getNumRegions() != 0 ||
      op->hasTrait<OpTrait::ConstantLike>() || !isMemoryEffectFree(op))
    return failure();

  RuntimeValues values;
  int64_t operandElements = 0;
  for (auto [attribute, type] : llvm::zip(operands, op->getOperandTypes())) {
    if (isa<NoneType>(type)) {
      values.emplace_back();
      continue;
    }
    std::optional<Tensor> tensor = getTensor(attribute);
    if (!tensor ||
        (tensor->isSplat() && tensor->getNumElements() > kMaxSplatElements))
      return failure();
    operandElements += tensor->getNumElements();
    values.push_back(std::move(*tensor));
  }

  // Stop a kernel before it computes far more than would be kept.
  int64_t maxElements = kMaxGrowth * operandElements;
  AllocationLimit limit(std::max(kSmallResultBytes, maxElements) *
                        getElementSize(DType::C128));
  FailureOr<RuntimeValues> computed =
      evaluable.evaluate(values, /*runtime=*/nullptr, std::nullopt);
  if (failed(computed))
    return failure();
  int64_t elements = 0;
  double bytes = 0;
  for (auto [value, type] : llvm::zip_equal(*computed, op->getResultTypes())) {
    const Tensor *tensor = value.getTensor();
    if (!tensor || !canRepresent(*tensor, type))
      return failure();
    if (allowLargeSplats && tensor->isSplat())
      continue;
    elements = addDims(elements, tensor->getNumElements());
    bytes += tensor->getNumBytes();
  }
  if (bytes > kSmallResultBytes &&
      (!isKnown(elements) || elements > maxElements))
    return failure();
  for (auto [value, type] : llvm::zip_equal(*computed, op->getResultTypes()))
    results.push_back(getAttribute(*value.getTensor(), op->getContext(),
                                   getElementTypeOrSelf(type)));
  return success();
}
