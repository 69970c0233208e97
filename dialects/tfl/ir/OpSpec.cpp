//===- OpSpec.cpp - What the runtime asks of an op ------------------------===//

#include "dialects/tfl/ir/OpSpec.h"

#include "dialects/interfaces/Constants.h"
#include "dialects/tfl/ir/TFLOps.h"
#include "mlir/Dialect/Traits.h"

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
static bool haveSameScales(quant::QuantizedType a, quant::QuantizedType b) {
  if (auto x = dyn_cast<quant::UniformQuantizedPerAxisType>(a)) {
    auto y = dyn_cast<quant::UniformQuantizedPerAxisType>(b);
    return y && x.getScales() == y.getScales() &&
           x.getZeroPoints() == y.getZeroPoints();
  }
  auto x = dyn_cast<quant::UniformQuantizedType>(a);
  auto y = dyn_cast<quant::UniformQuantizedType>(b);
  if (!x || !y)
    return a == b;
  return x.getScale() == y.getScale() && x.getZeroPoint() == y.getZeroPoint();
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
  if (auto transform = dyn_cast<RFFT2dOp>(op))
    if (auto lengths = sluice::getConstantInts(transform.getFftLength());
        lengths && !llvm::all_of(*lengths, llvm::isPowerOf2_64))
      return "has a kernel only where the lengths are powers of two";
  return op->hasTrait<SameScales>() ? findScaleMismatch(op) : std::nullopt;
}

//===----------------------------------------------------------------------===//
// Checks
//===----------------------------------------------------------------------===//

static RankedTensorType getRanked(Operation &op, unsigned n) {
  return dyn_cast<RankedTensorType>(op.getOperand(n).getType());
}

static int64_t getDim(Operation &op, unsigned n, unsigned dim) {
  RankedTensorType type = getRanked(op, n);
  return type && dim < type.getRank() ? type.getDimSize(dim)
                                      : ShapedType::kDynamic;
}

/// Quantized types count as the integers that they store.
static bool areStoredAlike(Type a, Type b) {
  auto stored = [](Type type) -> TypeSet {
    TypeSet set = classifyElements(type);
    if (set & (QUI8 | TFQuint8))
      return UI8;
    return set == QI8 ? I8 : set == QI16 ? I16 : set;
  };
  return isa<NoneType>(a) || isa<NoneType>(b) || stored(a) == stored(b);
}

bool checks::rankIn(Operation &op, unsigned n, int64_t low, int64_t high) {
  RankedTensorType type = getRanked(op, n);
  return !type || (type.getRank() >= low && type.getRank() <= high);
}

bool checks::hasRank(Operation &op, unsigned n, int64_t rank) {
  return getRanked(op, n) && rankIn(op, n, rank, rank);
}

bool checks::isSingle(Operation &op, unsigned n) {
  return hasRank(op, n, 0) || (hasRank(op, n, 1) && getDim(op, n, 0) == 1);
}

bool checks::dimIn(Operation &op, unsigned n, unsigned dim, int64_t low,
                   int64_t high) {
  int64_t size = getDim(op, n, dim);
  return ShapedType::isDynamic(size) || (size >= low && size <= high);
}

bool checks::sameDim(Operation &op, unsigned n, unsigned dim, unsigned m,
                     unsigned otherDim) {
  int64_t size = getDim(op, m, otherDim);
  return ShapedType::isDynamic(size) || dimIn(op, n, dim, size, size);
}

bool checks::onePerDim(Operation &op, unsigned n, unsigned m) {
  RankedTensorType type = getRanked(op, m);
  return !type || dimIn(op, n, 0, type.getRank(), type.getRank());
}

bool checks::sameElements(Operation &op, unsigned n, unsigned m) {
  return areStoredAlike(op.getOperand(n).getType(), op.getOperand(m).getType());
}

bool checks::resultElements(Operation &op, unsigned n) {
  return op.getNumResults() == 0 ||
         areStoredAlike(op.getOperand(n).getType(), op.getResult(0).getType());
}

bool checks::allSameElements(Operation &op) {
  return llvm::all_of(llvm::seq(op.getNumOperands()),
                      [&](unsigned n) { return resultElements(op, n); });
}

bool checks::broadcastsWithin(Operation &op, int64_t rank) {
  if (llvm::all_of(llvm::seq(op.getNumOperands()),
                   [&](unsigned n) { return rankIn(op, n, 0, rank); }))
    return true;
  // Equal types do not make dynamic shapes equal; equal shape operands do.
  auto getShapeOperand = [](Value value) -> Value {
    auto broadcast = value.getDefiningOp<BroadcastToOp>();
    return broadcast ? broadcast.getShape() : Value();
  };
  Value first = op.getOperand(0);
  auto type = cast<ShapedType>(first.getType());
  // A kernel that never broadcasts compares the shapes itself.
  bool isChecked = type.hasStaticShape() || (rank == 0 && type.hasRank());
  return llvm::all_of(op.getOperands(), [&](Value operand) {
    auto other = cast<ShapedType>(operand.getType());
    return operand == first ||
           (isChecked && other.hasRank() &&
            other.getShape() == type.getShape()) ||
           (getShapeOperand(first) &&
            getShapeOperand(first) == getShapeOperand(operand));
  });
}

bool checks::isFalse(Operation &op, StringRef attribute) {
  return !op.getAttrOfType<BoolAttr>(attribute).getValue();
}

bool checks::arithmeticResultType(Operation &op) {
  TypeSet result = classifyElements(op.getResult(0).getType());
  // The product of 16-bit values may be narrowed, but without broadcasting.
  if (isa<MulOp>(op) && classifyElements(op.getOperand(0).getType()) == QI16 &&
      (result & (QI8 | QUI8)))
    return broadcastsWithin(op, 0);
  return !isa<AddOp>(op) || resultElements(op, 0);
}

bool checks::lstmOptionalParts(Operation &op) {
  auto has = [&](unsigned n) { return !isAbsent(op.getOperand(n)); };
  bool inputGate = has(1) == has(5);
  bool peepholes = has(10) == has(11) && (!has(9) || has(10));
  bool projection = has(16) || !has(17);
  return inputGate && peepholes && projection;
}

bool checks::preluShapes(Operation &op) {
  RankedTensorType input = getRanked(op, 0), alpha = getRanked(op, 1);
  return !input || !alpha ||
         (alpha.getRank() < std::max<int64_t>(input.getRank(), 1) &&
          succeeded(verifyCompatibleShape(input, op.getResult(0).getType())));
}

bool checks::productResultType(Operation &op) {
  return resultElements(op, 0) ||
         (classifyElements(op.getOperand(0).getType()) & (I8 | QI8) &&
          classifyElements(op.getResult(0).getType()) == I32);
}

bool checks::productShape(Operation &op) {
  RankedTensorType x = getRanked(op, 0), y = getRanked(op, 1);
  auto result = dyn_cast<RankedTensorType>(op.getResult(0).getType());
  if (!x || !y || !result)
    return true;
  auto product = cast<BatchMatMulOp>(op);
  SmallVector<int64_t> shape;
  if (!OpTrait::util::getBroadcastedShape(x.getShape().drop_back(2),
                                          y.getShape().drop_back(2), shape))
    return false;
  shape.push_back(x.getDimSize(x.getRank() - (product.getAdjX() ? 1 : 2)));
  shape.push_back(y.getDimSize(y.getRank() - (product.getAdjY() ? 2 : 1)));
  return succeeded(verifyCompatibleShape(shape, result.getShape()));
}

bool checks::stridedSliceRank(Operation &op) {
  return rankIn(op, 0, 0,
                5 - llvm::popcount(cast<StridedSliceOp>(op).getNewAxisMask()));
}

bool checks::stringsAreVector(Operation &op) {
  return classifyElements(op.getOperand(0).getType()) != String ||
         rankIn(op, 0, 1, 1);
}
