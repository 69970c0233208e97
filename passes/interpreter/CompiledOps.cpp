//===- CompiledOps.cpp - Runs of ops in upstream dialects -----------------===//

#include "passes/interpreter/CompiledOps.h"

#include "dialects/interfaces/Constants.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::sluice;

/// The time that LLVM takes grows faster than the size of a function.
constexpr size_t kMaxOps = 128;

static StringRef getDialect(Operation *op) {
  return op->getName().getDialectNamespace();
}

static bool isConstant(Operation *op) {
  return op && op->hasTrait<OpTrait::ConstantLike>();
}

static bool isCompilable(Operation *root, bool allowLoops) {
  WalkResult result = root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    bool isUpstream =
        llvm::is_contained({"affine", "arith", "complex", "index", "linalg",
                            "math", "scf", "tensor", "tosa"},
                           getDialect(op)) ||
        name == "cf.assert";
    bool isInterpreted = name.starts_with("tosa.variable") ||
                         name == "tosa.while_loop" || name == "tosa.cond_if" ||
                         name == "tosa.custom" ||
                         (op == root && name == "scf.while" && !allowLoops);
    return isUpstream && !isInterpreted ? WalkResult::advance()
                                        : WalkResult::interrupt();
  });
  return !result.wasInterrupted();
}

std::unique_ptr<CompiledOps> CompiledOps::find(Operation *first,
                                               bool allowLoops) {
  // A loop over single elements is far too slow to interpret.
  bool isScalarLoop = first->getName().getStringRef() == "scf.while" &&
                      !first->getRegion(1).getOps<tensor::InsertOp>().empty();
  if (isConstant(first) || (isa<EvaluableOpInterface>(first) && !isScalarLoop))
    return nullptr;
  auto run = std::make_unique<CompiledOps>();
  bool canSplit = true;
  for (Operation *op = first;
       op && !op->hasTrait<OpTrait::IsTerminator>() &&
       isCompilable(op, allowLoops) && !(canSplit && run->ops.size() > kMaxOps);
       op = op->getNextNode()) {
    run->ops.push_back(op);
    // No Tensor can carry 48-bit accumulators to the next run.
    for (Type type : op->getResultTypes())
      canSplit &= isConstant(op) || getDType(type).has_value();
  }
  if (run->ops.empty())
    return nullptr;
  run->findInputsAndOutputs();
  return run;
}

static bool isWeight(Value constant) {
  std::optional<Tensor> tensor = getConstant(constant);
  Attribute value;
  return tensor && matchPattern(constant, m_Constant(&value)) &&
         (!isa<DenseElementsAttr>(value) || !tensor->isSplat()) &&
         isa<TensorType>(constant.getType()) &&
         (isa<DenseResourceElementsAttr>(value) ||
          tensor->getNumBytes() >= kMinBlobBytes ||
          (isFloat(tensor->getDType()) && tensor->getNumElements() > 1));
}

void CompiledOps::findInputsAndOutputs() {
  Block *block = ops.front()->getBlock();
  DenseSet<Operation *> members(ops.begin(), ops.end());
  auto isInside = [&](Operation *op) {
    return members.contains(block->findAncestorOpInBlock(*op));
  };
  for (Operation *root : ops) {
    if (isConstant(root))
      continue;
    root->walk([&](Operation *op) {
      isSpecialized |= getDialect(op) == "tosa";
      for (Value value : op->getOperands()) {
        Operation *source = value.getDefiningOp();
        if (isConstant(source) && !isWeight(value))
          constants.insert(source);
        else if (isConstant(source) ||
                 !isInside(source ? source
                                  : value.getParentBlock()->getParentOp()))
          inputs.insert(value);
      }
    });
    for (Value result : root->getResults())
      if (!llvm::all_of(result.getUsers(), isInside))
        outputs.push_back(result);
  }
  for (Value input : inputs)
    isSpecialized |= isa<UnrankedTensorType>(input.getType());
}

std::unique_ptr<NativeFunction>
CompiledOps::compile(ArrayRef<Tensor> arguments) {
  Location loc = ops.front()->getLoc();
  loc.getContext()->loadDialect<func::FuncDialect, tensor::TensorDialect>();
  OwningOpRef<ModuleOp> module = ModuleOp::create(loc);
  auto builder = OpBuilder::atBlockEnd(module->getBody());
  auto function = func::FuncOp::create(builder, loc, "ops",
                                       builder.getFunctionType({}, {}));
  Block *body = function.addEntryBlock();
  builder.setInsertionPointToEnd(body);

  // Numbers travel as tensors of rank 0.
  IRMapping mapping;
  for (auto [input, tensor] : llvm::zip_equal(inputs, arguments)) {
    Type type = input.getType();
    Shape shape = isSpecialized ? tensor.getShape() : Shape::of(type);
    Value value =
        body->addArgument(shape.toType(getElementTypeOrSelf(type)), loc);
    if (!isa<TensorType>(type))
      value = tensor::ExtractOp::create(builder, loc, value, ValueRange());
    else if (value.getType() != type &&
             llvm::none_of(input.getUsers(), [](Operation *user) {
               return getDialect(user) == "tosa";
             }))
      value = tensor::CastOp::create(builder, loc, type, value);
    mapping.map(input, value);
  }
  for (Operation *op : constants)
    builder.clone(*op, mapping);
  // A weight within a region is an input too, and cloning must not remap it.
  IRMapping weights = mapping;
  for (Operation *op : ops)
    if (!isConstant(op))
      builder.clone(*op, mapping);
  for (Value input : inputs) {
    if (Value copy = mapping.lookup(input); copy != weights.lookup(input)) {
      copy.replaceAllUsesWith(weights.lookup(input));
      copy.getDefiningOp()->erase();
    }
  }

  SmallVector<Value> results;
  for (Value output : outputs) {
    Value value = mapping.lookup(output);
    if (!isa<TensorType>(value.getType()))
      value = tensor::FromElementsOp::create(
          builder, loc, RankedTensorType::get({}, value.getType()), value);
    results.push_back(value);
  }
  func::ReturnOp::create(builder, loc, results);
  function.setType(builder.getFunctionType(body->getArgumentTypes(),
                                           ValueRange(results).getTypes()));
  return NativeFunction::compile(function);
}

LogicalResult CompiledOps::run(Runtime &runtime) {
  Location loc = ops.front()->getLoc();
  for (Operation *op : llvm::make_filter_range(ops, isConstant))
    if (std::optional<Tensor> tensor = getConstant(op->getResult(0)))
      runtime.getSlot(op->getResult(0)) = *tensor;
  if (outputs.empty() && llvm::none_of(ops, llvm::IsaPred<cf::AssertOp>))
    return success();

  SmallVector<Tensor> arguments;
  Dims shapes;
  for (Value input : inputs) {
    std::optional<Tensor> tensor = getConstant(input);
    if (!tensor && runtime.getSlot(input).getTensor())
      tensor = *runtime.getSlot(input).getTensor();
    if (!tensor || tensor->getDType() == DType::String) {
      runtime.markUnsupported();
      return emitError(loc, "compiled code cannot take a ") << input.getType();
    }
    if (!areCompatible(tensor->getShape(), Shape::of(input)))
      return emitError(input.getLoc(), "a value of type ")
             << input.getType() << " has the shape " << tensor->getShape();
    arguments.push_back(*tensor);
    if (isSpecialized) {
      shapes.push_back(tensor->getRank());
      llvm::append_range(shapes, tensor->getDims());
    }
  }
  std::unique_ptr<NativeFunction> &function = functionsByShapes[shapes];
  if (!function)
    function = compile(arguments);
  if (!function) {
    runtime.markUnsupported();
    return failure();
  }
  FailureOr<SmallVector<Tensor>> results = function->call(loc, arguments);
  if (failed(results))
    return failure();
  for (auto [output, tensor] : llvm::zip_equal(outputs, *results))
    runtime.getSlot(output) = tensor;
  return success();
}
