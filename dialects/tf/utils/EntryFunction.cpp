//===- EntryFunction.cpp - The function that a user means -----------------===//

#include "dialects/tf/utils/EntryFunction.h"

#include "dialects/tf/ir/AttributeNames.h"

using namespace mlir;

/// The names that `function` is exported as, and then its own.
static SmallVector<StringRef> getNames(func::FuncOp function) {
  SmallVector<StringRef> names;
  if (auto exported = function->getAttrOfType<ArrayAttr>(
          tf_saved_model::kExportedNamesAttr))
    for (Attribute name : exported)
      if (auto text = dyn_cast<StringAttr>(name))
        names.push_back(text);
  names.push_back(function.getName());
  return names;
}

func::FuncOp TF::findEntryFunction(ModuleOp module, StringRef name) {
  auto definitions =
      llvm::make_filter_range(module.getOps<func::FuncOp>(),
                              [](func::FuncOp f) { return !f.isExternal(); });
  SmallVector<StringRef, 2> wanted = {"main", "serving_default"};
  if (!name.empty())
    wanted = {name};
  for (StringRef candidate : wanted)
    for (func::FuncOp function : definitions)
      if (llvm::is_contained(getNames(function), candidate))
        return function;

  SmallVector<func::FuncOp> choices;
  for (func::FuncOp function : definitions)
    if (function.isPublic() &&
        !function->hasAttr(tf_saved_model::kInitializerTypeAttr) &&
        !getNames(function).front().starts_with(
            "__tf_saved_model_session_init"))
      choices.push_back(function);
  if (name.empty() && choices.size() == 1)
    return choices.front();
  InFlightDiagnostic error = emitError(module.getLoc());
  if (name.empty())
    error << "cannot tell the entry function, so it must be named";
  else
    error << "there is no function '" << name << "'";
  error << (choices.empty() ? "; none is public" : "; the public ones are ");
  llvm::interleaveComma(choices, error, [&](func::FuncOp function) {
    error << "'" << getNames(function).front() << "'";
  });
  return nullptr;
}
