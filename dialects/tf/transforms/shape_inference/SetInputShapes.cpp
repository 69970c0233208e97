//===- SetInputShapes.cpp - Fixes the shapes of an entry function's inputs ===//

#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf/transforms/shape_inference/Passes.h"
#include "dialects/tf/transforms/shape_inference/ShapeInference.h"
#include "dialects/tf/utils/EntryFunction.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "utils/shape/Shape.h"

namespace mlir::TF {
#define GEN_PASS_DEF_SETINPUTSHAPESPASS
#include "dialects/tf/transforms/shape_inference/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

static std::optional<Shape> parseShape(StringRef text) {
  if (text == "scalar")
    return Shape::scalar();
  if (text == "*")
    return Shape::unranked();
  Dims dims;
  for (StringRef size : llvm::split(text, 'x'))
    if (int64_t &dim = dims.emplace_back(kDynamic);
        size != "?" && (size.getAsInteger(10, dim) || dim < 0))
      return std::nullopt;
  return Shape(dims);
}

namespace {
struct SetInputShapesPass
    : TF::impl::SetInputShapesPassBase<SetInputShapesPass> {
  using Base::Base;

  LogicalResult setShapes(func::FuncOp function);

  void runOnOperation() override {
    func::FuncOp function = findEntryFunction(getOperation(), functionName);
    if (!function || failed(setShapes(function)))
      return signalPassFailure();
    inferShapes(getOperation());
    for (auto cast : llvm::make_early_inc_range(function.getOps<CastOp>())) {
      if (!isa<BlockArgument>(cast.getX()) ||
          cast.getX().getType() != cast.getType())
        continue;
      cast.replaceAllUsesWith(cast.getX());
      cast.erase();
    }
  }
};
} // namespace

LogicalResult SetInputShapesPass::setShapes(func::FuncOp function) {
  SmallVector<BlockArgument> inputs;
  for (BlockArgument argument : function.getArguments())
    if (!function.getArgAttr(argument.getArgNumber(),
                             tf_saved_model::kBoundInputAttr))
      inputs.push_back(argument);
  if (inputs.size() != shapes.size())
    return emitError(function.getLoc())
           << "'" << function.getName() << "' has " << inputs.size()
           << " input(s), but " << shapes.size() << " shape(s) are given";

  auto builder = OpBuilder::atBlockBegin(&function.front());
  for (auto [input, text] : llvm::zip_equal(inputs, shapes)) {
    std::optional<Shape> shape = parseShape(text);
    if (!shape)
      return emitError(function.getLoc())
             << "'" << text << "' is not a shape such as 1x28x28x1, ?x8, "
             << "scalar or *";
    Type declared = input.getType();
    Type type = tf_type::getCastCompatibleType(
        declared, shape->toType(getElementTypeOrSelf(declared)));
    if (!type)
      return emitError(function.getLoc())
             << "input #" << input.getArgNumber() << " of type " << declared
             << " cannot have shape " << *shape;
    if (type == declared)
      continue;
    // Shape inference knows which users can do without the old type.
    Value cast = CastOp::create(builder, input.getLoc(), declared, input);
    input.replaceAllUsesExcept(cast, cast.getDefiningOp());
    input.setType(type);
  }
  function.setType(builder.getFunctionType(function.front().getArgumentTypes(),
                                           function.getResultTypes()));
  return success();
}
