//===- PatternSwitch.cpp - Switches patterns off by name ------------------===//

#include "passes/inspection/PatternSwitch.h"
#include "dialects/interfaces/Patterns.h"
#include "mlir/Rewrite/PatternApplicator.h"

using namespace mlir;
using namespace mlir::sluice;

/// The action shows its pattern only in its description.
static std::string getNameOfPattern(const tracing::Action &action) {
  std::string description;
  llvm::raw_string_ostream os(description);
  action.print(os);
  return getPatternName(StringRef(description).split(": ").second).str();
}

PatternSwitch::PatternSwitch(ArrayRef<std::string> names) {
  for (StringRef name : names)
    wasSkipped.try_emplace(name, false);
}

void PatternSwitch::install(MLIRContext *context) {
  if (wasSkipped.empty())
    return;
  context->registerActionHandler(
      [this](function_ref<void()> perform, const tracing::Action &action) {
        auto entry = action.getTag() == ApplyPatternAction::tag
                         ? wasSkipped.find(getNameOfPattern(action))
                         : wasSkipped.end();
        if (entry == wasSkipped.end())
          perform();
        else
          entry->second = true;
      });
}

SmallVector<StringRef> PatternSwitch::getUnusedNames() const {
  SmallVector<StringRef> names;
  for (const auto &entry : wasSkipped)
    if (!entry.second)
      names.push_back(entry.first());
  llvm::sort(names);
  return names;
}
