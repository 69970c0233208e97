//===- OpSpec.h - What the runtime asks of an op ----------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_OPSPEC_H
#define SLUICE_DIALECTS_TFL_IR_OPSPEC_H

#include "mlir/IR/Operation.h"

namespace mlir::TFL {

/// A set of element types, one bit for each.
using TypeSet = uint64_t;

namespace type_sets {
enum : TypeSet {
  F16 = 1ULL << 0,
  BF16 = 1ULL << 1,
  F32 = 1ULL << 2,
  F64 = 1ULL << 3,
  I1 = 1ULL << 4,
  I4 = 1ULL << 5,
  I8 = 1ULL << 6,
  I16 = 1ULL << 7,
  I32 = 1ULL << 8,
  I64 = 1ULL << 9,
  UI8 = 1ULL << 10,
  UI16 = 1ULL << 11,
  UI32 = 1ULL << 12,
  UI64 = 1ULL << 13,
  C64 = 1ULL << 14,
  C128 = 1ULL << 15,
  QI2 = 1ULL << 16,
  QI4 = 1ULL << 17,
  QI8 = 1ULL << 18,
  QI16 = 1ULL << 19,
  QI32 = 1ULL << 20,
  QI64 = 1ULL << 21,
  QUI8 = 1ULL << 22,
  QUI16 = 1ULL << 23,
  TFQuint8 = 1ULL << 24,
  String = 1ULL << 25,
  Resource = 1ULL << 26,
  Other = 1ULL << 27,
  Quantized = QI8 | QUI8 | QI16 | TFQuint8,
  Any = ~0ULL,
};
} // namespace type_sets

/// The set that holds just the element type of `type`.
TypeSet classifyElements(Type type);

/// What the file format and the runtime say about a builtin op.
struct OpSpec {
  /// The operator's name in the schema.
  StringLiteral builtin;
  /// The name of its table of options, if it has one.
  StringLiteral options;
  /// The element types that have kernels. The last set stands for all further
  /// values.
  ArrayRef<TypeSet> operandTypes, resultTypes;
  /// One bit for each operand that the runtime updates in place.
  uint64_t stateOperands;
  /// Returns the first further requirement that the op misses, or null.
  const char *(*findMissedRequirement)(Operation &);

  bool isState(unsigned operand) const {
    return operand < 64 && (stateOperands >> operand & 1);
  }
};

/// Whether `operand` is state that its user updates in place.
bool isStateOperand(OpOperand &operand);

/// Why the TensorFlow Lite runtime cannot run `op`; nothing if it can, or if
/// `op` is no builtin op.
std::optional<std::string> findRuntimeObstacle(Operation *op);

/// The predicates behind the `TFL_Check`s of the op definitions. Operands are
/// named by their number.
namespace checks {
bool rankIn(Operation &op, unsigned n, int64_t low, int64_t high);
bool hasRank(Operation &op, unsigned n, int64_t rank);
bool isSingle(Operation &op, unsigned n);
bool dimIn(Operation &op, unsigned n, unsigned dim, int64_t low, int64_t high);
bool sameDim(Operation &op, unsigned n, unsigned dim, unsigned m,
             unsigned otherDim);
bool onePerDim(Operation &op, unsigned n, unsigned m);
bool sameElements(Operation &op, unsigned n, unsigned m);
bool resultElements(Operation &op, unsigned n);
bool allSameElements(Operation &op);
bool broadcastsWithin(Operation &op, int64_t rank);
bool isFalse(Operation &op, StringRef attribute);
bool arithmeticResultType(Operation &op);
bool lstmOptionalParts(Operation &op);
bool preluShapes(Operation &op);
bool productResultType(Operation &op);
bool productShape(Operation &op);
bool stridedSliceRank(Operation &op);
bool stringsAreVector(Operation &op);
} // namespace checks

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_IR_OPSPEC_H
