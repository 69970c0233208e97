//===- TFLDialect.cpp - The tfl dialect -----------------------------------===//

#include "dialects/interfaces/Folding.h"
#include "dialects/quantfork/QuantforkOps.h"
#include "dialects/tfl/ir/ShapeRules.h"
#include "dialects/tfl/ir/TFLOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::TFL;

#include "dialects/tfl/ir/TFLDialect.cpp.inc"
#include "dialects/tfl/ir/TFLEnums.cpp.inc"
#include "dialects/tfl/ir/TFLInterfaces.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "dialects/tfl/ir/TFLAttrs.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "dialects/tfl/ir/TFLTypes.cpp.inc"

namespace {
struct TFLInlinerInterface : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }

  bool isLegalToInline(Region *into, Region *, bool, IRMapping &) const final {
    return isa<IfOp, WhileOp>(into->getParentOp());
  }
};

struct TFLFoldInterface : sluice::EvaluatingFoldInterface {
  using EvaluatingFoldInterface::EvaluatingFoldInterface;

  LogicalResult fold(Operation *op, ArrayRef<Attribute> operands,
                     SmallVectorImpl<OpFoldResult> &results) const override {
    // These ops exist to keep weights small.
    if (isa<DensifyOp, DequantizeOp, QuantizeOp, FakeQuantOp>(op))
      return failure();
    return EvaluatingFoldInterface::fold(op, operands, results);
  }
};
} // namespace

void TFLDialect::initialize() {
  registerTFLDialectOperations(this);
  addAttributes<
#define GET_ATTRDEF_LIST
#include "dialects/tfl/ir/TFLAttrs.cpp.inc"
      >();
  addTypes<ControlType>();
  addInterfaces<TFLFoldInterface, TFLInlinerInterface>();
  attachShapeRules(getContext());
}

Operation *TFLDialect::materializeConstant(OpBuilder &builder, Attribute value,
                                           Type type, Location loc) {
  if (isa<UnitAttr>(value) && isa<NoneType>(type))
    return NoValueOp::create(builder, loc);
  if (arith::ConstantOp::isBuildableWith(value, type))
    return arith::ConstantOp::create(builder, loc, cast<TypedAttr>(value));
  if (auto elements = dyn_cast<ElementsAttr>(value))
    return ConstOp::create(builder, loc, type, elements);
  return nullptr;
}

bool TFL::isOneOf(Attribute attribute, ArrayRef<StringRef> cases) {
  auto string = dyn_cast<StringAttr>(attribute);
  return string && llvm::is_contained(cases, string.getValue());
}
