//===- Sweep.cpp - Runs every pass on every input -------------------------===//
//
// A pass may decline an input or report an error. It must not crash, hang or
// leave IR that fails to verify. Inputs are parsed once, and a child process
// works through them until one ends it.
//
//===----------------------------------------------------------------------===//

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "passes/Registration.h"
#include "passes/driver/Files.h"
#include "passes/driver/ModelIO.h"
#include "passes/interpreter/CheckNumerics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::sluice;
namespace cl = llvm::cl;

constexpr unsigned kSecondsPerInput = 10;

namespace {
struct Input {
  /// "file:line".
  std::string place;
  ModuleOp module;
};

/// What a child tells its parent.
struct Progress {
  size_t input = 0, numFindings = 0;
};

class Sweep {
public:
  Sweep(MLIRContext *context, bool checksNumerics)
      : context(context), checksNumerics(checksNumerics),
        errorHandler(context, [this](Diagnostic &diagnostic) {
          if (error.empty() &&
              diagnostic.getSeverity() == DiagnosticSeverity::Error)
            error = diagnostic.str();
        }) {}

  /// Keeps the chunks of a file that are valid.
  void addInputs(StringRef path, StringRef text);
  size_t getNumInputs() const { return inputs.size(); }
  /// A step is the flag of a pass, or the extension of a format to write.
  size_t countFindings(StringRef step);

private:
  void runInChild(StringRef step, Progress &progress);
  /// What is wrong with the passes of `manager` on `input`, if anything.
  std::string findFault(PassManager &manager, StringRef step, ModuleOp input);
  void report(StringRef step, Progress &progress, const Twine &finding);

  MLIRContext *context;
  bool checksNumerics;
  std::vector<Input> inputs;
  std::string error;
  ScopedDiagnosticHandler errorHandler;
};
} // namespace

void Sweep::addInputs(StringRef path, StringRef text) {
  size_t line = 1;
  for (StringRef chunk : llvm::split(text, "// -----")) {
    // The rest of the marker's line is a comment.
    std::string source = (Twine(line == 1 ? "" : "//") + chunk).str();
    if (auto module = parseSourceString<ModuleOp>(source, context))
      inputs.push_back({(path + ":" + Twine(line)).str(), module.release()});
    line += chunk.count('\n');
  }
}

void Sweep::report(StringRef step, Progress &progress, const Twine &finding) {
  ++progress.numFindings;
  llvm::errs() << inputs[progress.input].place << ": " << step << ": "
               << finding << '\n';
}

static LogicalResult addPasses(StringRef step, PassManager &manager) {
  manager.enableVerifier(false);
  const PassRegistryEntry *entry = PassInfo::lookup(step);
  if (!entry && !(entry = PassPipelineInfo::lookup(step)))
    return failure();
  return entry->addToPipeline(manager, /*options=*/"",
                              [](const Twine &) { return failure(); });
}

/// Evaluating these would take most of the time, and show nothing more.
static bool hasLargeTensors(ModuleOp module) {
  auto isLarge = [](Type type) {
    auto tensor = dyn_cast<TensorType>(type);
    return tensor && tensor.hasStaticShape() &&
           tensor.getNumElements() > 1 << 15;
  };
  return module
      .walk([&](Operation *op) -> WalkResult {
        return failure(llvm::any_of(op->getOperandTypes(), isLarge) ||
                       llvm::any_of(op->getResultTypes(), isLarge));
      })
      .wasInterrupted();
}

std::string Sweep::findFault(PassManager &manager, StringRef step,
                             ModuleOp input) {
  OwningOpRef<ModuleOp> module = input.clone();
  OperationFingerPrint before(*module);
  if (failed(manager.run(*module)) || before == OperationFingerPrint(*module))
    return "";
  error.clear();
  if (failed(verify(*module)))
    return "leaves invalid IR: " + error;
  if (!checksNumerics || hasLargeTensors(input))
    return "";
  PassManager checked(context, ModuleOp::getOperationName(),
                      PassManager::Nesting::Implicit);
  (void)addPasses(step, checked);
  // Many inputs loop for ever on made-up values.
  enableNumericsCheck(checked, {.maxSteps = 5000});
  module = input.clone();
  return failed(checked.run(*module)) ? error : "";
}

void Sweep::runInChild(StringRef step, Progress &progress) {
  // Some passes print what they find.
  if (!freopen("/dev/null", "w", stdout))
    abort();
  bool writes = step.starts_with(".");
  PassManager manager(context, ModuleOp::getOperationName(),
                      PassManager::Nesting::Implicit);
  if (!writes && failed(addPasses(step, manager)))
    return report(step, progress, "is no pass");
  for (; progress.input < inputs.size(); ++progress.input) {
    alarm(kSecondsPerInput);
    ModuleOp input = inputs[progress.input].module;
    if (writes)
      (void)writeModule(input, getOutputFormat(("output" + step).str()),
                        llvm::nulls());
    else if (std::string fault = findFault(manager, step, input);
             !fault.empty())
      report(step, progress, fault);
  }
}

size_t Sweep::countFindings(StringRef step) {
  auto *progress = new (mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE,
                             MAP_SHARED | MAP_ANONYMOUS, -1, 0)) Progress;
  for (; progress->input < inputs.size(); ++progress->input) {
    if (fork() == 0) {
      runInChild(step, *progress);
      _exit(EXIT_SUCCESS);
    }
    int status = 0;
    wait(&status);
    if (status == 0)
      break;
    report(step, *progress, WTERMSIG(status) == SIGALRM ? "hangs" : "crashes");
  }
  return progress->numFindings;
}

int main(int argc, char **argv) {
  cl::list<std::string> files(cl::Positional, cl::OneOrMore,
                              cl::desc("<MLIR files>"));
  cl::list<std::string> steps(
      "steps", cl::CommaSeparated, cl::OneOrMore,
      cl::desc("Passes to run, and extensions of formats to write"));
  cl::opt<bool> checksNumerics(
      "check-numerics", cl::desc("Also report passes that change a result"));
  cl::ParseCommandLineOptions(argc, argv);
  DialectRegistry registry;
  sluice::registerAllDialects(registry);
  sluice::registerAllPasses();
  // A child of a process with threads would have none of them.
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();

  Sweep sweep(&context, checksNumerics);
  for (StringRef path : files) {
    std::unique_ptr<llvm::MemoryBuffer> file = readFile(path);
    if (!file)
      return EXIT_FAILURE;
    sweep.addInputs(path, file->getBuffer());
  }
  size_t numFindings = 0;
  for (StringRef step : steps)
    numFindings += sweep.countFindings(step);
  llvm::errs() << steps.size() << " steps on " << sweep.getNumInputs()
               << " inputs: " << numFindings << " findings\n";
  _exit(numFindings != 0);
}
