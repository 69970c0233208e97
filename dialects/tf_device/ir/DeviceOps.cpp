//===- DeviceOps.cpp - The ops of the tf_device dialect -------------------===//

#include "dialects/tf_device/ir/DeviceOps.h"

#include "dialects/interfaces/Patterns.h"
#include "dialects/tf/ir/TFOps.h"

using namespace mlir;
using namespace mlir::tf_device;

static bool wrapsSingleOp(Block &block) {
  return block.front().getNextNode() == &block.back() &&
         llvm::equal(block.front().getResults(), block.back().getOperands());
}

//===----------------------------------------------------------------------===//
// LaunchOp
//===----------------------------------------------------------------------===//

bool LaunchOp::WrapsSingleOp() { return wrapsSingleOp(GetBody()); }

static LogicalResult dropEmptyLaunch(LaunchOp launch,
                                     PatternRewriter &rewriter) {
  auto terminator = dyn_cast<ReturnOp>(launch.GetBody().front());
  if (!terminator)
    return rewriter.notifyMatchFailure(launch, "has ops");
  if (terminator.getOperandTypes() != launch.getResultTypes())
    return rewriter.notifyMatchFailure(launch, "changes a type");
  rewriter.replaceOp(launch, llvm::to_vector(terminator.getOperands()));
  return success();
}

void LaunchOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                           MLIRContext *) {
  sluice::addPattern(patterns, "DropEmptyLaunch", dropEmptyLaunch);
}

//===----------------------------------------------------------------------===//
// ClusterOp
//===----------------------------------------------------------------------===//

/// XLA has no strings, so one that merely passes through a cluster goes around
/// it. One that updates a variable stays, for the update is fused with the
/// cluster later.
static LogicalResult bypassClusterForStrings(ClusterOp cluster,
                                             PatternRewriter &rewriter) {
  Operation *terminator = cluster.GetBody().getTerminator();
  if (terminator->getOperandTypes() != cluster.getResultTypes())
    return rewriter.notifyMatchFailure(cluster, "changes a type");

  BitVector bypassed(cluster.getNumResults());
  SmallVector<Type> keptTypes;
  for (auto [result, value] :
       llvm::zip(cluster.getResults(), terminator->getOperands())) {
    if (isa<tf_type::StringType>(getElementTypeOrSelf(value)) &&
        value.getParentBlock() != &cluster.GetBody() &&
        llvm::none_of(result.getUsers(), llvm::IsaPred<TF::AssignVariableOp>))
      bypassed.set(result.getResultNumber());
    else
      keptTypes.push_back(result.getType());
  }
  if (bypassed.none())
    return rewriter.notifyMatchFailure(cluster, "no string passes through");

  auto smaller = ClusterOp::create(rewriter, cluster.getLoc(), keptTypes,
                                   ValueRange(), cluster->getAttrs());
  SmallVector<Value> replacements = terminator->getOperands();
  unsigned kept = 0;
  for (auto [index, replacement] : llvm::enumerate(replacements))
    if (!bypassed.test(index))
      replacement = smaller.getResult(kept++);
  rewriter.modifyOpInPlace(terminator,
                           [&] { terminator->eraseOperands(bypassed); });
  rewriter.inlineRegionBefore(cluster.getBody(), smaller.getBody(),
                              smaller.getBody().end());
  rewriter.replaceOp(cluster, replacements);
  return success();
}

void ClusterOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                            MLIRContext *) {
  sluice::addPattern(patterns, "BypassClusterForStrings",
                     bypassClusterForStrings);
}

//===----------------------------------------------------------------------===//
// ParallelExecuteOp
//===----------------------------------------------------------------------===//

void ParallelExecuteOp::build(OpBuilder &, OperationState &state,
                              unsigned numRegions, TypeRange resultTypes) {
  for (unsigned index = 0; index < numRegions; ++index)
    state.addRegion()->emplaceBlock();
  state.addTypes(resultTypes);
}

ResultRange ParallelExecuteOp::GetRegionOutputs(unsigned index) {
  auto countOutputs = [&](unsigned region) {
    return GetRegionBlockWithIndex(region).back().getNumOperands();
  };
  unsigned start = 0;
  for (unsigned earlier = 0; earlier < index; ++earlier)
    start += countOutputs(earlier);
  return getResults().slice(start, countOutputs(index));
}

bool ParallelExecuteOp::RegionWrapsSingleOp(unsigned index) {
  return wrapsSingleOp(GetRegionBlockWithIndex(index));
}

LogicalResult ParallelExecuteOp::verifyRegions() {
  if (getRegions().empty())
    return emitOpError("needs a region");
  SmallVector<Type> returned;
  for (Region &region : getRegions())
    llvm::append_range(returned, region.front().back().getOperandTypes());
  if (!llvm::equal(returned, getResultTypes()))
    return emitOpError("result types must be those that its regions return: ")
           << returned;
  return success();
}

//===----------------------------------------------------------------------===//
// ReplicateOp
//===----------------------------------------------------------------------===//

/// Makes each of `types` the type of `n` results in a row.
static void addReplicatedResults(OperationState &state, TypeRange types,
                                 unsigned n) {
  for (Type type : types)
    state.types.append(n, type);
}

void ReplicateOp::build(OpBuilder &builder, OperationState &state, unsigned n,
                        DictionaryAttr devices,
                        ArrayRef<std::pair<ValueRange, Type>> replicatedInputs,
                        ValueRange packedInputs, TypeRange replicaOutputTypes) {
  SmallVector<Value> replicated;
  for (auto [values, type] : replicatedInputs)
    llvm::append_range(replicated, values);
  build(builder, state, TypeRange(), replicated, packedInputs, n, devices);
  addReplicatedResults(state, replicaOutputTypes, n);

  Block &body = state.regions.front()->emplaceBlock();
  for (auto [values, type] : replicatedInputs)
    body.addArgument(type, state.location);
  for (Type type : packedInputs.getTypes())
    body.addArgument(type, state.location);
}

MutableArrayRef<OpOperand>
ReplicateOp::GetOperandsForBlockArgument(BlockArgument argument) {
  MutableArrayRef<OpOperand> operands = (*this)->getOpOperands();
  unsigned index = argument.getArgNumber();
  if (IsReplicatedBlockArgument(argument))
    return operands.slice(index * getN(), getN());
  return operands.take_back(GetNumPackedBlockArguments())
      .slice(index - GetNumReplicatedBlockArguments(), 1);
}

Value ReplicateOp::GetReplicaOperandForBlockArgument(BlockArgument argument,
                                                     unsigned replica) {
  unsigned index = IsReplicatedBlockArgument(argument) ? replica : 0;
  return GetOperandsForBlockArgument(argument)[index].get();
}

bool ReplicateOp::WrapsSingleOp() { return wrapsSingleOp(GetBody()); }

namespace {
/// `[%a, %b] as %argument: type` or `%a as %argument: type`.
struct ReplicateInput {
  SmallVector<OpAsmParser::UnresolvedOperand> operands;
  OpAsmParser::Argument argument;
  bool isPacked = false;

  ParseResult parse(OpAsmParser &parser) {
    if (parser.parseOperandList(operands, AsmParser::Delimiter::OptionalSquare))
      return failure();
    isPacked = operands.empty();
    if (isPacked && parser.parseOperand(operands.emplace_back()))
      return failure();
    return failure(parser.parseKeyword("as") ||
                   parser.parseArgument(argument, /*allowType=*/true));
  }
};
} // namespace

ParseResult ReplicateOp::parse(OpAsmParser &parser, OperationState &result) {
  SmallVector<ReplicateInput> replicated, packed;
  auto parseInput = [&] {
    ReplicateInput input;
    ParseResult parsed = input.parse(parser);
    (input.isPacked ? packed : replicated).push_back(input);
    return parsed;
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::OptionalParen,
                                     parseInput) ||
      parser.parseOptionalAttrDict(result.attributes))
    return failure();

  // The limit keeps a mistyped count from exhausting memory.
  constexpr int64_t maxReplicas = 1 << 20;
  SMLoc loc = parser.getNameLoc();
  auto count = dyn_cast_or_null<IntegerAttr>(result.attributes.get("n"));
  int64_t n = count ? count.getValue().getLimitedValue(maxReplicas + 1) : 0;
  if (n < 2 || n > maxReplicas)
    return parser.emitError(loc, "needs an 'n' between 2 and ") << maxReplicas;

  SmallVector<OpAsmParser::Argument> arguments;
  int32_t numPacked = packed.size();
  for (ReplicateInput &input :
       llvm::concat<ReplicateInput>(replicated, packed)) {
    if (!input.isPacked && int64_t(input.operands.size()) != n)
      return parser.emitError(loc, "has a replicated input of ")
             << input.operands.size() << " values, but 'n' is " << n;
    if (parser.resolveOperands(input.operands, input.argument.type,
                               result.operands))
      return failure();
    arguments.push_back(input.argument);
  }
  result.attributes.set(
      getOperandSegmentSizeAttr(),
      parser.getBuilder().getDenseI32ArrayAttr(
          {int32_t(result.operands.size()) - numPacked, numPacked}));

  Region &body = *result.addRegion();
  if (parser.parseRegion(body, arguments))
    return failure();
  ensureTerminator(body, parser.getBuilder(), result.location);
  if (!body.hasOneBlock() || !isa<ReturnOp>(body.front().back()))
    return parser.emitError(
        loc, "body must be one block that ends in tf_device.return");
  addReplicatedResults(result, body.front().back().getOperandTypes(), n);
  return success();
}

void ReplicateOp::print(OpAsmPrinter &printer) {
  if (getNumOperands() != 0) {
    printer << '(';
    llvm::interleaveComma(
        GetBody().getArguments(), printer, [&](BlockArgument argument) {
          unsigned index = argument.getArgNumber();
          if (IsReplicatedBlockArgument(argument))
            printer << '[' << getOperands().slice(index * getN(), getN())
                    << ']';
          else
            printer << GetReplicaOperandForBlockArgument(argument, 0);
          printer << " as " << argument << ": " << argument.getType();
        });
    printer << ')';
  }
  printer.printOptionalAttrDict((*this)->getAttrs(),
                                {getOperandSegmentSizeAttr()});
  printer << ' ';
  printer.printRegion(getBody(), /*printEntryBlockArgs=*/false);
}

static bool areCompatible(Type first, Type second) {
  return getElementTypeOrSelf(first) == getElementTypeOrSelf(second) &&
         succeeded(verifyCompatibleShape(first, second));
}

LogicalResult ReplicateOp::verifyRegions() {
  size_t n = getN();
  if (DictionaryAttr devices = getDevicesAttr()) {
    for (NamedAttribute alias : devices) {
      auto names = dyn_cast<ArrayAttr>(alias.getValue());
      if (!names || names.size() != n ||
          !llvm::all_of(names, llvm::IsaPred<StringAttr>))
        return emitOpError("needs a list of ")
               << n << " device names for " << alias.getName();
    }
  }

  if (getReplicatedInputs().size() % n != 0)
    return emitOpError("has ")
           << getReplicatedInputs().size()
           << " replicated inputs, which is no multiple of 'n' (" << n << ")";
  unsigned numArguments =
      GetNumReplicatedBlockArguments() + GetNumPackedBlockArguments();
  if (GetBody().getNumArguments() != numArguments)
    return emitOpError("body must have ") << numArguments << " arguments";
  for (BlockArgument argument : GetBody().getArguments())
    for (OpOperand &operand : GetOperandsForBlockArgument(argument))
      if (!areCompatible(operand.get().getType(), argument.getType()))
        return emitOpError("operand #")
               << operand.getOperandNumber() << " has type "
               << operand.get().getType() << ", but its argument has "
               << argument.getType();

  OperandRange returned = GetBody().back().getOperands();
  if (getNumResults() != returned.size() * n)
    return emitOpError("must have ")
           << returned.size() * n << " results: 'n' for each returned value";
  for (OpResult result : getResults()) {
    Type type = returned[result.getResultNumber() / n].getType();
    if (!areCompatible(result.getType(), type))
      return emitOpError("result #")
             << result.getResultNumber() << " has type " << result.getType()
             << ", but the body returns " << type;
  }
  return success();
}
