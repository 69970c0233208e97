//===- OptFlags.cpp - What mlir-opt's rarer flags do ----------------------===//

#include "passes/driver/OptFlags.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Dialect/IRDL/IRDLLoading.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Remark/RemarkStreamer.h"
#include "passes/driver/MlirText.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

LogicalResult sluice::loadIrdlDialects(const MlirOptMainConfig &config,
                                       MLIRContext *context) {
  if (config.getIrdlFile().empty())
    return success();
  std::unique_ptr<llvm::MemoryBuffer> file = readMlirFile(config.getIrdlFile());
  if (!file)
    return failure();
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(std::move(file), SMLoc());
  SourceMgrDiagnosticHandler handler(sources, context);
  OwningOpRef<ModuleOp> dialects = parseSourceFile<ModuleOp>(sources, context);
  return dialects ? irdl::loadDialects(*dialects) : failure();
}

LogicalResult sluice::enableRemarks(const MlirOptMainConfig &config,
                                    MLIRContext *context) {
  if (!config.shouldEmitRemarks())
    return success();
  remark::RemarkCategories categories{
      config.getRemarksAllFilter(), config.getRemarksPassedFilter(),
      config.getRemarksMissedFilter(), config.getRemarksAnalyseFilter(),
      config.getRemarksFailedFilter()};
  std::unique_ptr<remark::detail::RemarkEmittingPolicyBase> policy;
  if (config.getRemarkPolicy() == RemarkPolicy::REMARK_POLICY_ALL)
    policy = std::make_unique<remark::RemarkEmittingPolicyAll>();
  else
    policy = std::make_unique<remark::RemarkEmittingPolicyFinal>();
  if (config.getRemarkFormat() == RemarkFormat::REMARK_FORMAT_STDOUT)
    return remark::enableOptimizationRemarks(*context, nullptr,
                                             std::move(policy), categories,
                                             /*printAsEmitRemarks=*/true);

  bool isYaml = config.getRemarkFormat() == RemarkFormat::REMARK_FORMAT_YAML;
  std::string file = config.getRemarksOutputFile();
  if (file.empty())
    file = isYaml ? "mlir-remarks.yaml" : "mlir-remarks.bitstream";
  if (failed(remark::enableOptimizationRemarksWithLLVMStreamer(
          *context, file,
          isYaml ? llvm::remarks::Format::YAML
                 : llvm::remarks::Format::Bitstream,
          std::move(policy), categories)))
    return emitError(UnknownLoc::get(context), "cannot write remarks to ")
           << file;
  return success();
}

bool sluice::isSilenced(const MlirOptMainConfig &config,
                        Diagnostic &diagnostic) {
  VerbosityLevel level = config.getDiagnosticVerbosityLevel();
  switch (diagnostic.getSeverity()) {
  case DiagnosticSeverity::Error:
    return false;
  case DiagnosticSeverity::Warning:
    return level == VerbosityLevel::ErrorsOnly;
  case DiagnosticSeverity::Remark:
    return level != VerbosityLevel::ErrorsWarningsAndRemarks;
  case DiagnosticSeverity::Note:
    return !config.shouldShowNotes();
  }
  llvm_unreachable("unknown severity");
}

static std::string printGeneric(Operation *op) {
  std::string text;
  llvm::raw_string_ostream os(text);
  op->print(os, OpPrintingFlags().printGenericOpForm().enableDebugInfo());
  return text;
}

LogicalResult sluice::verifyRoundTrips(const MlirOptMainConfig &config,
                                       Operation *op) {
  if (!config.shouldVerifyRoundtrip())
    return success();
  std::string text = printGeneric(op), bytecode;
  llvm::raw_string_ostream os(bytecode);
  if (failed(writeBytecodeToFile(op, os)))
    return failure();
  for (const std::string *form : {&text, &bytecode}) {
    // In the same context, the copy's resources would get other names.
    MLIRContext context(op->getContext()->getDialectRegistry());
    context.allowUnregisteredDialects(config.shouldAllowUnregisteredDialects());
    if (failed(loadIrdlDialects(config, &context)))
      return failure();
    FallbackAsmResourceMap resources;
    OwningOpRef<Operation *> copy = parseSourceString(
        *form,
        ParserConfig(&context, config.shouldVerifyOnParsing(), &resources));
    if (!copy || printGeneric(*copy) != text)
      return emitError(op->getLoc(),
                       "the module changes on a round trip through ")
             << (form == &text ? "text" : "bytecode");
  }
  return success();
}
