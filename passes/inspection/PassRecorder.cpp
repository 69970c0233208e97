//===- PassRecorder.cpp - Records what each pass does ---------------------===//

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "passes/inspection/PassReport.h"

using namespace mlir;
using namespace mlir::sluice;

using Clock = std::chrono::steady_clock;

static std::string printWithoutWeights(Operation *op) {
  std::string text;
  llvm::raw_string_ostream os(text);
  op->print(os, OpPrintingFlags()
                    .elideLargeElementsAttrs(16)
                    .elideLargeResourceString(0)
                    .useLocalScope());
  os << '\n';
  return text;
}

static void countOps(Operation *root, int64_t sign, PassRecord &record) {
  root->walk([&](Operation *op) {
    record.opChanges[op->getName().getStringRef()] += sign;
  });
}

namespace {
class PassRecorder : public PassInstrumentation {
public:
  explicit PassRecorder(PassRecords &records) : records(records) {}

  void runBeforePass(Pass *pass, Operation *op) override {
    // The adaptors that run nested passes have no flag.
    if (pass->getArgument().empty())
      return;
    Clock::time_point now = Clock::now();
    PassRecord *&record = recordOfPass[pass];
    // A pass that is gone may have left its address to another.
    if (!record || record->name != pass->getArgument()) {
      record = &records.emplace_back();
      record->name = pass->getArgument();
      record->depth = running.size();
    }
    countOps(op, -1, *record);
    running.push_back({record, printWithoutWeights(op), now - overhead});
    overhead += Clock::now() - now;
  }

  void runAfterPass(Pass *pass, Operation *op) override {
    if (pass->getArgument().empty())
      return;
    Clock::time_point now = Clock::now();
    auto [record, before, start] = running.pop_back_val();
    record->time += now - overhead - start;
    countOps(op, 1, *record);
    if (std::string after = printWithoutWeights(op); after != before) {
      record->before += before;
      record->after += after;
    }
    overhead += Clock::now() - now;
  }

  void runAfterPassFailed(Pass *pass, Operation *op) override {
    if (!pass->getArgument().empty())
      running.back().record->hasFailed = true;
    runAfterPass(pass, op);
  }

private:
  struct Run {
    PassRecord *record;
    std::string before;
    Clock::time_point start;
  };

  PassRecords &records;
  DenseMap<Pass *, PassRecord *> recordOfPass;
  SmallVector<Run> running;
  /// The time spent on recording, which is no pass's.
  Clock::duration overhead{};
};
} // namespace

void sluice::recordPasses(PassManager &manager, PassRecords &records) {
  manager.getContext()->disableMultithreading();
  manager.addInstrumentation(std::make_unique<PassRecorder>(records));
}
