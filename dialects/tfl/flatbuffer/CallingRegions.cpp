//===- CallingRegions.cpp - Subgraphs as the regions of ops ---------------===//

#include "dialects/tfl/flatbuffer/CallingRegions.h"

using namespace mlir;
using namespace mlir::TFL;

void TFL::addCallingRegion(OperationState &state, StringRef name,
                           ValueRange operands, bool takesArguments) {
  auto callee = cast<FlatSymbolRefAttr>(state.attributes.erase(name));
  Block &block = state.addRegion()->emplaceBlock();
  if (takesArguments) {
    for (Type type : operands.getTypes())
      block.addArgument(type, state.location);
    operands = block.getArguments();
  }
  OpBuilder builder(state.getContext());
  builder.setInsertionPointToEnd(&block);
  func::CallOp::create(builder, state.location, callee, TypeRange(), operands);
}

/// Gives `placeholder`, a call from addCallingRegion, the types of `callee`.
static LogicalResult completeCall(func::CallOp placeholder,
                                  func::FuncOp callee) {
  if (callee.getNumArguments() != placeholder.getNumOperands())
    return placeholder.emitError("subgraph '")
           << callee.getName() << "' takes " << callee.getNumArguments()
           << " inputs, but gets " << placeholder.getNumOperands();
  OpBuilder builder(placeholder);
  Location loc = placeholder.getLoc();
  SmallVector<Value> operands;
  for (auto [operand, type] :
       llvm::zip(placeholder.getOperands(), callee.getArgumentTypes())) {
    operands.push_back(operand);
    if (operand.getParentBlock() == placeholder->getBlock())
      operands.back().setType(type);
    else if (operand.getType() != type)
      operands.back() =
          UnrealizedConversionCastOp::create(builder, loc, type, operand)
              .getResult(0);
  }
  auto call = func::CallOp::create(builder, loc, callee, operands);
  YieldOp::create(builder, loc, call.getResults());
  placeholder.erase();
  return success();
}

LogicalResult TFL::completeCalls(ModuleOp module) {
  SymbolTable symbols(module);
  WalkResult result = module.walk([&](func::CallOp call) -> WalkResult {
    // A complete call has a yield after it.
    if (call->getNextNode())
      return success();
    return completeCall(call, symbols.lookup<func::FuncOp>(call.getCallee()));
  });
  return failure(result.wasInterrupted());
}

func::CallOp TFL::getOnlyCall(Region &region) {
  if (region.empty())
    return {};
  Operation *yield = region.front().getTerminator();
  auto call = dyn_cast_if_present<func::CallOp>(yield->getPrevNode());
  if (!call || !llvm::equal(call.getResults(), yield->getOperands()) ||
      !llvm::all_of(
          llvm::make_range(region.front().begin(), call->getIterator()),
          llvm::IsaPred<UnrealizedConversionCastOp>))
    return {};
  return call;
}

SmallVector<Value> TFL::getOperandsBeforeCasts(func::CallOp call) {
  return llvm::map_to_vector(call.getOperands(), [](Value operand) {
    auto cast = operand.getDefiningOp<UnrealizedConversionCastOp>();
    return cast && cast.getNumOperands() == 1 ? cast.getOperand(0) : operand;
  });
}
