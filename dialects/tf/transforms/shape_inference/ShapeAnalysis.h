//===- ShapeAnalysis.h - What is known of each value of a module *- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_SHAPEANALYSIS_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_SHAPEANALYSIS_H

#include "dialects/interfaces/ShapeRules.h"
#include "dialects/tf/transforms/shape_inference/Fact.h"
#include "dialects/tf/transforms/shape_inference/FunctionUses.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::TF {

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

  /// Whether the analysis gives the functions that `op` names their arguments.
  static bool isModeledUser(Operation *op);
  void run(func::FuncOp function);
  /// The results of the function `name` when `user` gives it `arguments`.
  std::optional<Facts> call(Operation *user, Attribute name, Facts arguments);

  // OpVisitors.cpp

  /// Visits `region`, and returns the facts of what its last block yields.
  Facts visit(Region &region);
  void visit(Operation *op);
  void visitByRule(Operation *op);
  /// Returns whether `op` is found to give a constant.
  bool inferElements(sluice::ShapeRuleOpInterface op);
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

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_SHAPEANALYSIS_H
