//===- ShapeAnalysis.h - What is known of each value of a module *- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_SHAPEANALYSIS_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_SHAPEANALYSIS_H

#include "dialects/interfaces/ShapeRules.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::TF {

/// The ops that refer to each function of a module.
class FunctionUses {
public:
  explicit FunctionUses(ModuleOp module);

  /// Null if `name` is not a function with a body.
  func::FuncOp lookup(Attribute name) const;
  ArrayRef<Operation *> getUsers(func::FuncOp function) const;

private:
  SymbolTable symbols;
  DenseMap<StringAttr, SmallVector<Operation *, 1>> users;
};

/// What is known of a value in every run.
struct Fact {
  Fact(Type type) : type(type) {}

  /// Keeps what also holds of `other`. Returns whether that lost anything.
  bool join(const Fact &other);

  Type type;
  /// Only kept for small tensors, which shapes may be computed from.
  std::optional<sluice::Tensor> constant;
  sluice::PartialInts ints = sluice::PartialInts::unknown();
};

using Facts = SmallVector<Fact, 0>;

/// Computes the facts of a module without changing it. Loops and functions
/// start from the facts of their first entry and forget until nothing changes,
/// so each op is visited a number of times that only depends on ranks.
class ShapeAnalysis : public sluice::ShapeContext {
public:
  ShapeAnalysis(ModuleOp module, const FunctionUses &uses);

  Type getType(Value value) override;
  std::optional<sluice::Tensor> getConstant(Value value) override;
  sluice::PartialInts getInts(Value value) override;

  /// The type that `function` can be given.
  FunctionType getFunctionType(func::FuncOp function);

  /// The values whose types are more precise than their declared ones.
  DenseMap<Value, Type> &getRefinedTypes() { return types; }

  /// Whether `op` is invalid with the refined types of its operands.
  bool isContradicted(Operation *op) const { return contradicted.contains(op); }

private:
  struct FunctionState {
    /// Whether all that calls it is in view, so that its arguments follow.
    bool takesCallerFacts = false;
    bool hasFixedResults = false;
    bool isRunning = false;
    std::optional<Facts> arguments;
    Facts results;
    llvm::SmallSetVector<func::FuncOp, 2> callers;
  };

  Fact getFact(Value value);
  Facts getFacts(ValueRange values);
  /// Adds `fact` to the declared type of `value`. Fails if they disagree.
  LogicalResult setFact(Value value, Fact fact);
  LogicalResult setFacts(ValueRange values, ArrayRef<Fact> facts);

  void run(func::FuncOp function);
  /// The results of the function `name` when `user` gives it `arguments`.
  std::optional<Facts> call(Operation *user, Attribute name, Facts arguments);

  /// Visits `region`, and returns the facts of what its last block yields.
  Facts visit(Region &region);
  void visit(Operation *op);
  void visitByRule(Operation *op);
  void evaluateIfConstant(Operation *op);
  void visitBranches(Operation *op, ArrayRef<Attribute> functions);
  void visitLoop(Operation *op, bool shapeInvariant,
                 function_ref<std::optional<Facts>(const Facts &)> runBody,
                 function_ref<void(const Facts &)> runCondition);
  void visitGraph(Operation *graph);
  void visitHigherOrder(Operation *op);

  const FunctionUses &uses;
  DenseMap<Value, Type> types;
  /// The facts of the values whose elements are known, at least in part.
  DenseMap<Value, Fact> contents;
  DenseSet<Operation *> contradicted;
  DenseMap<Operation *, Facts> loopStates;
  DenseMap<func::FuncOp, FunctionState> functions;
  SetVector<func::FuncOp> worklist;
  SmallVector<func::FuncOp> callStack;
};

/// Refines the handles of lists and variables by what is stored in them, and
/// restored tensors by where they are stored. Returns whether a type changed;
/// only tf ops use the values that it changes.
bool refineFromUses(ModuleOp module, const FunctionUses &uses);

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_SHAPEANALYSIS_H
