//===- RuntimeChecks.cpp - Assertions that keep compiled code safe --------===//
//
// MLIR's --generate-runtime-verification leaves out inserted slices, reshapes,
// concatenations, padding and divisions.
//
//===----------------------------------------------------------------------===//

#include "passes/interpreter/RuntimeChecks.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

using Predicate = arith::CmpIPredicate;

constexpr StringLiteral kOutOfRange = "an index is out of range";
constexpr StringLiteral kMismatch = "the sizes of its operands do not match";

namespace {
class Checker : ImplicitLocOpBuilder {
public:
  explicit Checker(Operation *op) : ImplicitLocOpBuilder(op->getLoc(), op) {}

  void checkLoops(linalg::LinalgOp op);
  void checkIndices(Value tensor, ValueRange indices);
  void checkSlice(Value tensor, OffsetSizeAndStrideOpInterface slice);
  void checkInsertion(tensor::InsertSliceOp op);
  void checkCast(tensor::CastOp op);
  void checkConcat(tensor::ConcatOp op);
  void checkExpansion(tensor::ExpandShapeOp op);
  void checkReshape(tensor::ReshapeOp op);
  void checkSizes(ValueRange sizes);
  void checkDivision(Operation *op, bool isSigned);

private:
  Value index(OpFoldResult value) {
    return getValueOrCreateConstantIndexOp(*this, getLoc(), value);
  }
  Value index(int64_t value) { return index(getIndexAttr(value)); }
  Value getSize(Value tensor, int64_t axis) {
    return createOrFold<tensor::DimOp>(tensor, axis);
  }
  Value compare(Predicate predicate, Value x, Value y) {
    return createOrFold<arith::CmpIOp>(predicate, x, y);
  }
  Value either(Value x, Value y) { return createOrFold<arith::OrIOp>(x, y); }
  Value multiply(ValueRange factors);
  void require(Value condition, StringRef otherwise) {
    if (!matchPattern(condition, m_One()))
      cf::AssertOp::create(*this, condition, otherwise);
  }
  void requireEqual(Value x, Value y) {
    require(compare(Predicate::eq, x, y), kMismatch);
  }
};
} // namespace

Value Checker::multiply(ValueRange factors) {
  Value product = index(1);
  for (Value factor : factors)
    product = createOrFold<arith::MulIOp>(product, factor);
  return product;
}

void Checker::checkLoops(linalg::LinalgOp op) {
  if (!op.hasDynamicShape() || !op.hasPureTensorSemantics())
    return;
  SmallVector<Value> counts;
  Value isEmpty = arith::ConstantOp::create(*this, getBoolAttr(false));
  for (const Range &range : op.createLoopRanges(*this, getLoc())) {
    counts.push_back(index(range.size));
    isEmpty = either(isEmpty, compare(Predicate::eq, counts.back(), index(0)));
  }
  // The least or the greatest value of an index, at a corner of the loops.
  auto getExtreme = [&](AffineMap access, bool isGreatest) {
    SmallVector<int64_t> origin(counts.size(), 0);
    SmallVector<OpFoldResult> corner;
    for (auto [loop, count] : llvm::enumerate(counts)) {
      SmallVector<int64_t> step = origin;
      step[loop] = 1;
      bool rises = access.compose(step)[0] >= access.compose(origin)[0];
      corner.push_back(rises == isGreatest
                           ? createOrFold<arith::SubIOp>(count, index(1))
                           : index(0));
    }
    return index(
        affine::makeComposedFoldedAffineApply(*this, getLoc(), access, corner));
  };
  for (OpOperand &operand : op->getOpOperands()) {
    AffineMap map = op.getMatchingIndexingMap(&operand);
    for (auto [axis, access] : llvm::enumerate(map.getResults())) {
      Value size = getSize(operand.get(), axis);
      if (auto loop = dyn_cast<AffineDimExpr>(access)) {
        requireEqual(size, counts[loop.getPosition()]);
        continue;
      }
      for (bool isGreatest : {false, true}) {
        Value extreme = getExtreme(map.getSliceMap(axis, 1), isGreatest);
        require(either(isEmpty, compare(Predicate::ult, extreme, size)),
                kMismatch);
      }
    }
  }
}

void Checker::checkIndices(Value tensor, ValueRange indices) {
  for (auto [axis, position] : llvm::enumerate(indices))
    require(compare(Predicate::ult, position, getSize(tensor, axis)),
            kOutOfRange);
}

void Checker::checkSlice(Value tensor, OffsetSizeAndStrideOpInterface slice) {
  for (auto [axis, offset, size, stride] :
       llvm::enumerate(slice.getMixedOffsets(), slice.getMixedSizes(),
                       slice.getMixedStrides())) {
    Value whole = getSize(tensor, axis), count = index(size),
          first = index(offset);
    require(compare(Predicate::ule, count, whole), kOutOfRange);
    Value steps = createOrFold<arith::SubIOp>(count, index(1));
    Value last =
        createOrFold<arith::AddIOp>(first, multiply({steps, index(stride)}));
    Value isEmpty = compare(Predicate::eq, count, index(0));
    // A longer stride might wrap around.
    Value isShort = compare(Predicate::ule,
                            createOrFold<arith::AddIOp>(index(stride), whole),
                            multiply({whole, index(2)}));
    require(either(compare(Predicate::ule, count, index(1)), isShort),
            kOutOfRange);
    for (Value position : {first, last})
      require(either(isEmpty, compare(Predicate::ult, position, whole)),
              kOutOfRange);
  }
}

void Checker::checkInsertion(tensor::InsertSliceOp op) {
  checkSlice(op.getDest(), op);
  llvm::SmallBitVector dropped = op.getDroppedDims();
  int64_t next = 0;
  for (auto [axis, size] : llvm::enumerate(op.getMixedSizes()))
    if (!dropped[axis])
      requireEqual(getSize(op.getSource(), next++), index(size));
}

void Checker::checkCast(tensor::CastOp op) {
  auto type = dyn_cast<RankedTensorType>(op.getType());
  if (!type)
    return;
  if (!op.getSource().getType().hasRank())
    requireEqual(createOrFold<tensor::RankOp>(op.getSource()),
                 index(type.getRank()));
  for (auto [axis, size] : llvm::enumerate(type.getShape()))
    if (ShapedType::isStatic(size))
      requireEqual(getSize(op.getSource(), axis), index(size));
}

void Checker::checkConcat(tensor::ConcatOp op) {
  for (auto [axis, size] : llvm::enumerate(op.getResultType().getShape())) {
    bool isJoined = axis == op.getDim();
    Value expected = getSize(op.getInputs().front(), axis);
    for (Value input : op.getInputs().drop_front()) {
      if (isJoined)
        expected = createOrFold<arith::AddIOp>(expected, getSize(input, axis));
      else
        requireEqual(expected, getSize(input, axis));
    }
    if (ShapedType::isStatic(size))
      requireEqual(expected, index(size));
  }
}

void Checker::checkExpansion(tensor::ExpandShapeOp op) {
  checkSizes(op.getOutputShape());
  SmallVector<Value> sizes = getValueOrCreateConstantIndexOp(
      *this, getLoc(), op.getMixedOutputShape());
  for (auto [axis, group] : llvm::enumerate(op.getReassociationIndices()))
    requireEqual(getSize(op.getSrc(), axis),
                 multiply(ArrayRef(sizes).slice(group.front(), group.size())));
}

void Checker::checkReshape(tensor::ReshapeOp op) {
  if (!op.getSource().getType().hasRank() || !op.getResultType().hasRank())
    return;
  SmallVector<Value> from, to;
  for (int64_t axis : llvm::seq(op.getSource().getType().getRank()))
    from.push_back(getSize(op.getSource(), axis));
  for (auto [axis, size] : llvm::enumerate(op.getResultType().getShape())) {
    Value given =
        createOrFold<tensor::ExtractOp>(op.getShape(), index(int64_t(axis)));
    to.push_back(getValueOrCreateCastToIndexLike(*this, getLoc(),
                                                 getIndexType(), given));
    if (ShapedType::isStatic(size))
      requireEqual(to.back(), index(size));
  }
  checkSizes(to);
  requireEqual(multiply(from), multiply(to));
}

/// With this bound on their product, no count of bytes overflows.
void Checker::checkSizes(ValueRange sizes) {
  Value room = index(int64_t(1) << 36);
  for (Value size : sizes) {
    require(compare(Predicate::ule, size, room),
            "a size is negative or too large");
    room = createOrFold<arith::DivUIOp>(
        room, createOrFold<arith::MaxUIOp>(size, index(1)));
  }
}

void Checker::checkDivision(Operation *op, bool isSigned) {
  Value x = op->getOperand(0), y = op->getOperand(1);
  Type type = x.getType();
  if (!type.isIntOrIndex())
    return;
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  auto differs = [&](Value value, const APInt &number) {
    return compare(
        Predicate::ne, value,
        arith::ConstantOp::create(*this, getIntegerAttr(type, number)));
  };
  require(differs(y, APInt::getZero(width)), "an integer is divided by zero");
  if (isSigned)
    require(either(differs(x, APInt::getSignedMinValue(width)),
                   differs(y, APInt::getAllOnes(width))),
            "a quotient overflows");
}

void sluice::insertRuntimeChecks(Operation *root) {
  SmallVector<Operation *> ops;
  root->walk([&](Operation *op) { ops.push_back(op); });
  for (Operation *next : ops) {
    Checker checker(next);
    llvm::TypeSwitch<Operation *>(next)
        .Case([&](linalg::LinalgOp op) { checker.checkLoops(op); })
        .Case([&](tensor::ExtractOp op) {
          checker.checkIndices(op.getTensor(), op.getIndices());
        })
        .Case([&](tensor::InsertOp op) {
          checker.checkIndices(op.getDest(), op.getIndices());
        })
        .Case([&](tensor::ExtractSliceOp op) {
          checker.checkSlice(op.getSource(), op);
        })
        .Case([&](tensor::InsertSliceOp op) { checker.checkInsertion(op); })
        .Case([&](tensor::CastOp op) { checker.checkCast(op); })
        .Case([&](tensor::ConcatOp op) { checker.checkConcat(op); })
        .Case([&](tensor::ExpandShapeOp op) { checker.checkExpansion(op); })
        .Case([&](tensor::ReshapeOp op) { checker.checkReshape(op); })
        .Case<tensor::EmptyOp, tensor::GenerateOp>(
            [&](Operation *op) { checker.checkSizes(op->getOperands()); })
        .Case([&](tensor::SplatOp op) {
          checker.checkSizes(op.getDynamicSizes());
        })
        .Case([&](tensor::PadOp op) {
          for (Value amount : op->getOperands().drop_front())
            checker.checkSizes(amount);
        })
        .Case<arith::CeilDivSIOp, arith::DivSIOp, arith::FloorDivSIOp,
              arith::RemSIOp>([&](Operation *op) {
          checker.checkDivision(op, /*isSigned=*/true);
        })
        .Case<arith::CeilDivUIOp, arith::DivUIOp, arith::RemUIOp>(
            [&](Operation *op) {
              checker.checkDivision(op, /*isSigned=*/false);
            });
  }
}
