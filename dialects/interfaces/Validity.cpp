//===- Validity.cpp - Asking whether an op is valid -----------------------===//

#include "dialects/interfaces/Validity.h"

#include "dialects/interfaces/ShapeRules.h"

#include <thread>

using namespace mlir;

std::optional<std::string> sluice::findVerifierError(Operation *op) {
  std::string message;
  // Handlers belong to the context, which passes on other threads share.
  ScopedDiagnosticHandler handler(
      op->getContext(),
      [&, thread = std::this_thread::get_id()](Diagnostic &error) {
        if (std::this_thread::get_id() != thread)
          return failure();
        message = error.str();
        return success();
      });
  if (succeeded(op->getName().verifyInvariants(op)) &&
      succeeded(op->getName().verifyRegionInvariants(op)))
    return std::nullopt;
  return message;
}

bool sluice::hasConsistentShapes(Operation *op) {
  FailureOr<SmallVector<Type>> types = inferResultTypes(op);
  return succeeded(types) &&
         llvm::all_of_zip(
             *types, op->getResults(), [](Type type, Value result) {
               return result.use_empty() ||
                      areCompatible(Shape::of(type), Shape::of(result));
             });
}
