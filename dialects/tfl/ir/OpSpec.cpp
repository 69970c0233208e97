//===- OpSpec.cpp - What the runtime asks of an op ------------------------===//

#include "dialects/tfl/ir/OpSpec.h"

#include "dialects/interfaces/Constants.h"
#include "dialects/tfl/ir/TFLOps.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::TFL::type_sets;

static TypeSet
selectByWidth(unsigned width,
              std::initializer_list<std::pair<unsigned, TypeSet>> sets) {
  for (auto [candidate, set] : sets)
    if (candidate == width)
      return set;
  return Other;
}

TypeSet TFL::classifyElements(Type type) {
  type = getElementTypeOrSelf(type);
  if (auto calibrated = dyn_cast<quant::CalibratedQuantizedType>(type))
    type = calibrated.getExpressedType();
  if (type.isBF16())
    return BF16;
  if (auto real = dyn_cast<FloatType>(type))
    return selectByWidth(real.getWidth(), {{16, F16}, {32, F32}, {64, F64}});
  if (auto integer = dyn_cast<IntegerType>(type)) {
    if (integer.isUnsigned())
      return selectByWidth(integer.getWidth(),
                           {{8, UI8}, {16, UI16}, {32, UI32}, {64, UI64}});
    return selectByWidth(
        integer.getWidth(),
        {{1, I1}, {4, I4}, {8, I8}, {16, I16}, {32, I32}, {64, I64}});
  }
  if (auto quantized = dyn_cast<quant::QuantizedType>(type)) {
    unsigned width = quantized.getStorageTypeIntegralWidth();
    if (!quantized.isSigned())
      return selectByWidth(width, {{4, QI4}, {8, QUI8}, {16, QUI16}});
    return selectByWidth(
        width,
        {{2, QI2}, {4, QI4}, {8, QI8}, {16, QI16}, {32, QI32}, {64, QI64}});
  }
  if (auto complex = dyn_cast<ComplexType>(type))
    return selectByWidth(complex.getElementType().getIntOrFloatBitWidth(),
                         {{32, C64}, {64, C128}});
  if (isa<tf_type::Quint8Type>(type))
    return TFQuint8;
  if (isa<tf_type::StringType>(type))
    return String;
  return isa<tf_type::ResourceType>(type) ? Resource : Other;
}

bool TFL::isStateOperand(OpOperand &operand) {
  auto builtin = dyn_cast<BuiltinOpInterface>(operand.getOwner());
  return builtin && builtin.getSpec().isState(operand.getOperandNumber());
}

/// Whether stored values mean the same in both types. The axis may differ,
/// since ops move dimensions.
static bool haveSameScales(quant::QuantizedType lhs, quant::QuantizedType rhs) {
  if (auto left = dyn_cast<quant::UniformQuantizedPerAxisType>(lhs)) {
    auto right = dyn_cast<quant::UniformQuantizedPerAxisType>(rhs);
    return right && left.getScales() == right.getScales() &&
           left.getZeroPoints() == right.getZeroPoints();
  }
  auto left = dyn_cast<quant::UniformQuantizedType>(lhs);
  auto right = dyn_cast<quant::UniformQuantizedType>(rhs);
  if (!left || !right)
    return lhs == rhs;
  return left.getScale() == right.getScale() &&
         left.getZeroPoint() == right.getZeroPoint();
}

static std::optional<std::string> findScaleMismatch(Operation *op) {
  SmallVector<quant::QuantizedType> types;
  for (Type type : llvm::concat<Type>(llvm::to_vector(op->getOperandTypes()),
                                      llvm::to_vector(op->getResultTypes())))
    if (auto quantized =
            dyn_cast<quant::QuantizedType>(getElementTypeOrSelf(type)))
      types.push_back(quantized);
  // These kernels rescale unsigned values themselves.
  bool rescales = isa<ConcatenationOp, PackOp>(op);
  for (quant::QuantizedType type : types)
    if (!haveSameScales(type, types.front()) &&
        !(rescales && classifyElements(type) == QUI8))
      return llvm::formatv(
          "needs one scale for all values, but has {0} and {1}",
          Type(types.front()), Type(type));
  return std::nullopt;
}

static std::optional<std::string>
findUnsupportedType(TypeRange types, ArrayRef<TypeSet> sets, StringRef kind) {
  for (auto [index, type] : llvm::enumerate(types))
    if (!isa<NoneType>(type) &&
        !(classifyElements(type) & sets[std::min(index, sets.size() - 1)]))
      return llvm::formatv("has no kernel for {0} as {1} {2}",
                           getElementTypeOrSelf(type), kind, index);
  return std::nullopt;
}

std::optional<std::string> TFL::findRuntimeObstacle(Operation *op) {
  auto builtin = dyn_cast<BuiltinOpInterface>(op);
  if (!builtin)
    return std::nullopt;
  const OpSpec &spec = builtin.getSpec();
  if (auto obstacle = findUnsupportedType(op->getOperandTypes(),
                                          spec.operandTypes, "operand"))
    return obstacle;
  if (auto obstacle =
          findUnsupportedType(op->getResultTypes(), spec.resultTypes, "result"))
    return obstacle;
  if (const char *requirement = spec.findMissedRequirement(*op))
    return (Twine("has a kernel only where ") + requirement).str();
  if (auto transform = dyn_cast<RFFT2dOp>(op)) {
    auto lengths = sluice::getConstantInts(transform.getFftLength());
    if (lengths && !llvm::all_of(*lengths, llvm::isPowerOf2_64))
      return "has a kernel only where the lengths are powers of two";
    if (lengths && !lengths->empty() && lengths->back() == 1)
      return "has a kernel only where the last length is at least 2";
  }
  return op->hasTrait<SameScales>() ? findScaleMismatch(op) : std::nullopt;
}
