//===- UpstreamEvaluators.cpp - Evaluating MLIR's own ops -----------------===//

#include "passes/interpreter/UpstreamEvaluators.h"

#include "dialects/interfaces/Constants.h"
#include "dialects/interfaces/Runtime.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/BuiltinDialect.h"
#include "utils/tensor/Elementwise.h"
#include "utils/tensor/Movement.h"

using namespace mlir;
using namespace mlir::sluice;

static LogicalResult forwardOperands(Operation *op, Evaluation &e) {
  if (op->getNumOperands() != op->getNumResults())
    return e.emitUnsupported("another number of results than of operands");
  return e.setResultValues(RuntimeValues(e.getOperands()));
}

static LogicalResult evaluateIf(scf::IfOp op, Evaluation &e) {
  return e.setResultValues(e.getRuntime()->run(
      e.getInt(0) ? op.getThenRegion() : op.getElseRegion(), {}));
}

static LogicalResult evaluateIndexSwitch(scf::IndexSwitchOp op, Evaluation &e) {
  size_t index = llvm::find(op.getCases(), e.getInt(0)) - op.getCases().begin();
  return e.setResultValues(e.getRuntime()->run(index < op.getNumCases()
                                                   ? op.getCaseRegions()[index]
                                                   : op.getDefaultRegion(),
                                               {}));
}

static LogicalResult evaluateWhile(scf::WhileOp op, Evaluation &e) {
  Runtime &runtime = *e.getRuntime();
  FailureOr<RuntimeValues> values = RuntimeValues(e.getOperands());
  while (succeeded(values) &&
         succeeded(values = runtime.run(op.getBefore(), *values))) {
    FailureOr<bool> continues = getCondition(e, *values);
    if (failed(continues))
      return failure();
    values->erase(values->begin());
    if (!*continues)
      break;
    values = runtime.run(op.getAfter(), *values);
  }
  return e.setResultValues(values);
}

static LogicalResult evaluateTosaIf(tosa::IfOp op, Evaluation &e) {
  Region &taken = e.getInt(0) ? op.getThenGraph() : op.getElseGraph();
  return e.setResultValues(e.getRuntime()->run(
      taken, e.getOperands().take_back(taken.getNumArguments())));
}

static LogicalResult evaluateExtract(tensor::ExtractOp op, Evaluation &e) {
  Dims indices;
  for (unsigned index = 1; index < op->getNumOperands(); ++index)
    indices.push_back(e.getInt(index));
  return e.setResult(
      kernels::reshape(e.getLoc(),
                       kernels::slice(e.getLoc(), e.getTensor(0), indices,
                                      Dims(indices.size(), 1)),
                       {}));
}

static LogicalResult evaluateFromElements(tensor::FromElementsOp op,
                                          Evaluation &e) {
  return e.setResult(kernels::reshape(
      e.getLoc(), kernels::pack(e.getLoc(), e.getTensors(op->getOperands()), 0),
      op.getType().getShape()));
}

static LogicalResult evaluateDim(tensor::DimOp, Evaluation &e) {
  Tensor x = e.getTensor(0);
  FailureOr<int64_t> axis = normalizeAxis(e.getLoc(), e.getInt(1), x.getRank());
  return failed(axis) ? failure()
                      : e.setResult(Tensor::scalar(x.getDim(*axis)));
}

/// The cell of the global that `op` names. Null in a fold or after an error.
static std::shared_ptr<Variable> getGlobal(Operation *op, Evaluation &e) {
  Runtime *runtime = e.getRuntime();
  if (!runtime)
    return nullptr;
  auto symbol = op->getAttrOfType<SymbolRefAttr>("global");
  if (!symbol)
    symbol = SymbolRefAttr::get(op->getAttrOfType<StringAttr>("name"));
  Operation *target = runtime->lookupSymbol(op, symbol);
  std::shared_ptr<Variable> variable;
  if (auto global = dyn_cast_if_present<ml_program::GlobalOp>(target))
    variable = runtime->getVariable(global.getSymName(), global.getType(),
                                    global.getValueAttr());
  else if (auto global = dyn_cast_if_present<tosa::VariableOp>(target))
    variable =
        runtime->getVariable(global.getSymName(), tosa::getVariableType(global),
                             global.getInitialValueAttr());
  if (!variable)
    (void)e.emitError("names what is not a variable");
  return variable;
}

static LogicalResult loadGlobal(Operation *op, Evaluation &e) {
  std::shared_ptr<Variable> global = getGlobal(op, e);
  if (global && !global->value)
    return e.emitError("reads a global that has no value");
  return global ? e.setResultValue(0, global->value) : failure();
}

static LogicalResult storeGlobal(Operation *op, Evaluation &e) {
  std::shared_ptr<Variable> global = getGlobal(op, e);
  if (global)
    global->assign(e.getOperand(0));
  return success(global != nullptr);
}

void sluice::registerUpstreamEvaluators(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, arith::ArithDialect *) {
    attachEvaluator(context, [](arith::IndexCastOp, Evaluation &e) {
      return e.setResult(
          kernels::convert(e.getLoc(), e.getTensor(0), e.getResultDType()));
    });
    attachEvaluator(context, [](arith::SelectOp, Evaluation &e) {
      return e.setResult(kernels::select(e.getLoc(), e.getTensor(0),
                                         e.getTensor(1), e.getTensor(2)));
    });
  });
  registry.addExtension(+[](MLIRContext *context, BuiltinDialect *) {
    attachEvaluator<UnrealizedConversionCastOp>(context, forwardOperands);
  });
  registry.addExtension(+[](MLIRContext *context, complex::ComplexDialect *) {
    attachEvaluator(context, [](complex::ConstantOp op, Evaluation &e) {
      return e.setResult(kernels::makeComplex(e.getLoc(),
                                              *getTensor(op.getValue()[0]),
                                              *getTensor(op.getValue()[1])));
    });
  });
  registry.addExtension(+[](MLIRContext *context, cf::ControlFlowDialect *) {
    attachEvaluator(context, [](cf::AssertOp op, Evaluation &e) {
      return e.getInt(0) ? success() : e.emitError("fails: ", op.getMsg());
    });
  });
  registry.addExtension(+[](MLIRContext *context, func::FuncDialect *) {
    attachEvaluator<func::CallOp>(context, evaluateCall);
  });
  registry.addExtension(
      +[](MLIRContext *context, ml_program::MLProgramDialect *) {
        using namespace ml_program;
        attachEvaluator<GlobalLoadConstOp, GlobalLoadOp>(context, loadGlobal);
        attachEvaluator<GlobalStoreOp>(context, storeGlobal);
      });
  registry.addExtension(+[](MLIRContext *context, scf::SCFDialect *) {
    attachEvaluator(context, evaluateIf);
    attachEvaluator(context, evaluateIndexSwitch);
    attachEvaluator(context, evaluateWhile);
  });
  registry.addExtension(+[](MLIRContext *context, tensor::TensorDialect *) {
    attachEvaluator<tensor::CastOp>(context, forwardOperands);
    attachEvaluator(context, evaluateDim);
    attachEvaluator(context, evaluateExtract);
    attachEvaluator(context, evaluateFromElements);
  });
  registry.addExtension(+[](MLIRContext *context, tosa::TosaDialect *) {
    attachEvaluator(context, evaluateTosaIf);
    attachEvaluator<tosa::WhileOp>(context, evaluateWhileLoop);
    attachEvaluator<tosa::VariableReadOp>(context, loadGlobal);
    attachEvaluator<tosa::VariableWriteOp>(context, storeGlobal);
  });
}
