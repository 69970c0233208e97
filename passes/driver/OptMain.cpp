//===- OptMain.cpp - The main function of an opt tool ---------------------===//

#include "passes/driver/OptMain.h"

#include "dialects/interfaces/Constants.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/IR/Remarks.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Support/Timing.h"
#include "mlir/Tools/ParseUtilities.h"
#include "passes/driver/CrashReproducer.h"
#include "passes/driver/DiagnosticPrinter.h"
#include "passes/driver/Files.h"
#include "passes/driver/InitTool.h"
#include "passes/driver/MlirText.h"
#include "passes/driver/ModelIO.h"
#include "passes/driver/NumericsFlags.h"
#include "passes/driver/OptFlags.h"
#include "passes/inspection/PassReport.h"
#include "passes/inspection/PatternSwitch.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Parallel.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::sluice;

namespace {

/// What the command line asks for.
struct Job {
  DialectRegistry &registry;
  MlirOptMainConfig config;
  LoadOptions loadOptions;
  std::string input, output;
  std::optional<NumericsOptions> numerics;
  /// These span all the chunks of a file.
  PatternSwitch &patternSwitch;
  PassRecords *records;

  bool readsModel() const { return getInputFormat(input) != FileFormat::Mlir; }
};

/// Takes a model, or one chunk of an MLIR file, through the pipeline.
class Run {
public:
  /// `sources` is empty for a model, and ends in the chunk otherwise.
  Run(const Job &job, std::shared_ptr<llvm::SourceMgr> sources)
      : job(job), config(job.config), sources(std::move(sources)),
        context(job.registry) {}

  /// With `verifier`, diagnostics go to it, and only it can fail the run.
  LogicalResult run(raw_ostream &os,
                    SourceMgrDiagnosticVerifierHandler *verifier);

private:
  LogicalResult runSteps(raw_ostream &os);
  LogicalResult read();
  LogicalResult runPasses(TimingScope &timing);
  LogicalResult write(raw_ostream &os);

  const Job &job;
  const MlirOptMainConfig &config;
  std::shared_ptr<llvm::SourceMgr> sources;
  MLIRContext context;
  FallbackAsmResourceMap unknownResources;
  PassReproducerOptions reproducerOptions;
  OwningOpRef<Operation *> root;
};

} // namespace

/// Whether the command line has one of MLIR's own flags.
static bool isGiven(StringRef flag) {
  return llvm::cl::getRegisteredOptions()[flag]->getNumOccurrences();
}

LogicalResult Run::read() {
  if (job.readsModel()) {
    root = loadModule(job.input, &context, sources, job.loadOptions);
    return success(bool(root));
  }
  if (failed(registerCustomOps(job.loadOptions, &context)))
    return failure();
  ParserConfig parserConfig(&context, config.shouldVerifyOnParsing(),
                            &unknownResources);
  if (config.shouldRunReproducer())
    reproducerOptions.attachResourceParser(parserConfig);
  root = parseSourceFileForTool(sources, parserConfig,
                                !config.shouldUseExplicitModule());
  return success(bool(root));
}

static LogicalResult addPasses(const MlirOptMainConfig &config,
                               PassManager &manager) {
  ScopedDiagnosticHandler explain(manager.getContext(), [](Diagnostic &error) {
    if (StringRef(error.str()).contains("no such option"))
      error.attachNote() << "a space ends an option; quote a value that has "
                            "one, as in --pass=\"file='my file'\"";
    return failure();
  });
  return config.setupPassPipeline(manager);
}

LogicalResult Run::runPasses(TimingScope &timing) {
  // Verifying a model after each pass takes longer than most passes do, so
  // unless that is asked for, it is verified after the last.
  bool verifiesOnce =
      job.readsModel() && !job.numerics && !isGiven("verify-each");
  PassManager manager(root.get()->getName(), PassManager::Nesting::Implicit);
  manager.enableVerifier(config.shouldVerifyPasses() && !verifiesOnce);
  if (failed(applyPassManagerCLOptions(manager)))
    return failure();
  manager.enableTiming(timing);
  if (job.numerics)
    enableNumericsCheck(manager, *job.numerics);
  manager.addInstrumentation(createBlobReleaseInstrumentation());
  job.patternSwitch.install(&context);
  if (job.records)
    recordPasses(manager, *job.records);
  if ((config.shouldRunReproducer() &&
       failed(reproducerOptions.apply(manager))) ||
      failed(addPasses(config, manager)) || failed(manager.run(*root)) ||
      (verifiesOnce && !manager.empty() && failed(verify(*root))))
    return failure();
  if (!config.getReproducerFilename().empty())
    makeReproducer(manager.getAnyOpAnchorName(), manager.getPasses(), *root,
                   config.getReproducerFilename());
  return success();
}

LogicalResult Run::write(raw_ostream &os) {
  FileFormat format = getOutputFormat(job.output);
  if (format != FileFormat::Mlir) {
    auto module = dyn_cast<ModuleOp>(*root);
    if (!module)
      return emitError(root.get()->getLoc(),
                       "only a module can become a model");
    return writeModule(module, format, os);
  }

  if (config.shouldEmitBytecode()) {
    BytecodeWriterConfig writerConfig(unknownResources);
    if (std::optional<int64_t> version = config.bytecodeVersionToEmit())
      writerConfig.setDesiredBytecodeVersion(*version);
    writerConfig.setElideResourceDataFlag(
        config.shouldElideResourceDataFromBytecode());
    return writeBytecodeToFile(*root, os, writerConfig);
  }
  if (config.bytecodeVersionToEmit())
    return emitError(UnknownLoc::get(&context),
                     "a bytecode version needs --emit-bytecode");
  // Printing cannot fail, and turning weights into text is most of a run.
  if (job.output == "/dev/null")
    return success();
  OpPrintingFlags flags;
  // The printer spells a blob out to learn that it is too long, unless the
  // limit is zero. No blob of a model is as small as this.
  if (job.readsModel() && flags.getLargeResourceStringLimit().value_or(
                              kMinBlobBytes) < kMinBlobBytes)
    flags.elideLargeResourceString(0);
  if (config.shouldVerifyOnParsing() && config.shouldVerifyPasses())
    flags.assumeVerified();
  AsmState state(*root, flags, /*locationMap=*/nullptr, &unknownResources);
  root.get()->print(os, state);
  os << '\n';
  return success();
}

LogicalResult Run::runSteps(raw_ostream &os) {
  DefaultTimingManager timingManager;
  applyDefaultTimingManagerCLOptions(timingManager);
  TimingScope timing = timingManager.getRootScope();

  TimingScope readTiming = timing.nest("Parser");
  if (failed(loadIrdlDialects(config, &context)) || failed(read()))
    return failure();
  readTiming.stop();
  if (failed(verifyRoundTrips(config, *root)) ||
      failed(enableRemarks(config, &context)) || failed(runPasses(timing)))
    return failure();
  if (remark::detail::RemarkEngine *remarks = context.getRemarkEngine())
    remarks->getRemarkEmittingPolicy()->finalize();
  TimingScope writeTiming = timing.nest("Output");
  return write(os);
}

LogicalResult Run::run(raw_ostream &os,
                       SourceMgrDiagnosticVerifierHandler *verifier) {
  context.allowUnregisteredDialects(config.shouldAllowUnregisteredDialects());
  // --mlir-disable-threading also holds for the kernels that fold constants.
  if (!context.isMultithreadingEnabled())
    llvm::parallel::strategy = llvm::hardware_concurrency(1);
  tracing::InstallDebugHandler debugHandler(context, config.getDebugConfig());
  if (verifier) {
    context.printOpOnDiagnostic(false);
    verifier->registerInContext(&context);
    (void)runSteps(os);
    return success();
  }
  DiagnosticPrinter printer(*sources, &context, job.input);
  ScopedDiagnosticHandler filter(&context, [&](Diagnostic &diagnostic) {
    return success(isSilenced(config, diagnostic));
  });
  return runSteps(os);
}

static LogicalResult
runOnce(const Job &job, std::shared_ptr<llvm::SourceMgr> sources,
        raw_ostream &os,
        SourceMgrDiagnosticVerifierHandler *verifier = nullptr) {
  auto run = std::make_unique<Run>(job, std::move(sources));
  LogicalResult result = run->run(os, verifier);
  // The process is about to end, which frees a large module far faster. A file
  // of remarks is only complete once its context is gone.
  if (job.config.inputSplitMarker().empty() && !job.config.shouldEmitRemarks())
    llvm::BuryPointer(std::move(run));
  return result;
}

static LogicalResult runOnChunks(const Job &job, raw_ostream &os) {
  std::unique_ptr<llvm::MemoryBuffer> file = readMlirFile(job.input);
  if (!file)
    return failure();
  // The parser counts lines in the whole file if that comes before the chunk.
  llvm::MemoryBufferRef whole = *file;
  auto createSources = [&] {
    auto sources = std::make_shared<llvm::SourceMgr>();
    sources->AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(whole, false),
                                SMLoc());
    return sources;
  };

  std::shared_ptr<llvm::SourceMgr> expectations = createSources();
  std::optional<MLIRContext> verifierContext;
  std::optional<SourceMgrDiagnosticVerifierHandler> verifier;
  if (job.config.shouldVerifyDiagnostics())
    verifier.emplace(*expectations, &verifierContext.emplace(),
                     job.config.verifyDiagnosticsLevel());
  auto runOnChunk = [&](std::unique_ptr<llvm::MemoryBuffer> chunk,
                        const llvm::MemoryBufferRef &, raw_ostream &chunkOs) {
    std::shared_ptr<llvm::SourceMgr> sources = createSources();
    sources->AddNewSourceBuffer(std::move(chunk), SMLoc());
    return runOnce(job, sources, chunkOs, verifier ? &*verifier : nullptr);
  };
  LogicalResult result = splitAndProcessBuffer(
      llvm::MemoryBuffer::getMemBuffer(whole, false), runOnChunk, os,
      job.config.inputSplitMarker(), job.config.outputSplitMarker());
  return verifier && failed(verifier->verify()) ? failure() : result;
}

int sluice::runOptMain(int argc, char **argv, DialectRegistry &registry) {
  InitTool initTool(argc, argv);
  registerLoadOptions();
  NumericsFlags numericsFlags;
  llvm::cl::list<std::string> disabledPatterns(
      "disable-patterns", llvm::cl::CommaSeparated,
      llvm::cl::value_desc("name"),
      llvm::cl::desc("Rewrite patterns that no pass may apply"));
  llvm::cl::opt<std::string> report(
      "report", llvm::cl::value_desc("file.html"),
      llvm::cl::desc("Write a page with each pass's time and changes"));
  auto [input, output] = registerAndParseCLIOptions(
      argc, argv, "Runs passes on MLIR, a SavedModel or another model\n",
      registry);
  PatternSwitch patternSwitch(disabledPatterns);
  PassRecords records;
  Job job{.registry = registry,
          .config = MlirOptMainConfig::createFromCLOptions(),
          .loadOptions = getLoadOptions(),
          .input = input,
          .output = output,
          .numerics = numericsFlags.getOptions(getAssetFolder(input)),
          .patternSwitch = patternSwitch,
          .records = report.empty() ? nullptr : &records};

  if (job.config.shouldShowDialects()) {
    llvm::outs() << "Available Dialects: ";
    llvm::interleave(registry.getDialectNames(), llvm::outs(), ",");
    llvm::outs() << '\n';
    return EXIT_SUCCESS;
  }
  if (job.config.shouldListPasses()) {
    printRegisteredPasses();
    return EXIT_SUCCESS;
  }
  if (!isGiven("mlir-pass-pipeline-crash-reproducer") &&
      !job.config.shouldRunReproducer())
    reproduceOnCrash(argv);
  LogicalResult result = writeFile(output, [&](raw_ostream &os) {
    return job.readsModel()
               ? runOnce(job, std::make_shared<llvm::SourceMgr>(), os)
               : runOnChunks(job, os);
  });
  for (StringRef name : patternSwitch.getUnusedNames())
    llvm::WithColor::warning() << "no pattern '" << name << "' came up\n";
  // The report of a failed run shows how it came to fail.
  if (job.records && failed(writeFile(report, [&](raw_ostream &os) {
        writePassReport(records, job.input, os);
        return success();
      })))
    return EXIT_FAILURE;
  return asMainReturnCode(result);
}
