//===- ExecutorSyntax.cpp - Parsers and printers of tf_executor ops -------===//

#include "dialects/tf_executor/ir/ExecutorOps.h"

using namespace mlir;
using namespace mlir::tf_executor;

using Operands = SmallVector<OpAsmParser::UnresolvedOperand>;

//===----------------------------------------------------------------------===//
// Graphs and islands
//===----------------------------------------------------------------------===//

/// Parses the body of an `OpTy`, and returns its terminator or null.
template <typename OpTy>
static Operation *parseBody(OpAsmParser &parser, OperationState &result) {
  using TerminatorTy = typename OpTy::ImplicitTerminatorOpT;
  Region &body = *result.regions.front();
  if (parser.parseRegion(body))
    return nullptr;
  OpTy::ensureTerminator(body, parser.getBuilder(), result.location);
  if (body.hasOneBlock() && isa<TerminatorTy>(body.front().back()))
    return &body.front().back();
  parser.emitError(parser.getNameLoc(), "body must be one block that ends in ")
      << TerminatorTy::getOperationName();
  return nullptr;
}

ParseResult GraphOp::parse(OpAsmParser &parser, OperationState &result) {
  result.addRegion();
  Operation *fetch = parseBody<GraphOp>(parser, result);
  if (!fetch)
    return failure();
  result.addTypes(getDataOperands(fetch).getTypes());
  return parser.parseOptionalAttrDict(result.attributes);
}

void GraphOp::print(OpAsmPrinter &printer) {
  printer << ' ';
  printer.printRegion(getBody());
  printer.printOptionalAttrDict((*this)->getAttrs());
}

ParseResult IslandOp::parse(OpAsmParser &parser, OperationState &result) {
  Type control = ControlType::get(parser.getContext());
  Operands controls;
  if (parser.parseOperandList(controls, AsmParser::Delimiter::OptionalParen) ||
      parser.resolveOperands(controls, control, result.operands))
    return failure();

  Region *body = result.addRegion();
  Operation *yield = nullptr;
  if (succeeded(parser.parseOptionalKeyword("wraps"))) {
    Block &block = body->emplaceBlock();
    Operation *wrapped = parser.parseGenericOperation(&block, block.begin());
    if (!wrapped)
      return failure();
    result.location = wrapped->getLoc();
    OpBuilder builder(parser.getContext());
    builder.setInsertionPointToEnd(&block);
    yield = YieldOp::create(builder, result.location, wrapped->getResults());
  } else {
    yield = parseBody<IslandOp>(parser, result);
  }
  if (!yield)
    return failure();
  result.addTypes(yield->getOperandTypes());
  result.addTypes(control);
  return parser.parseOptionalAttrDict(result.attributes);
}

void IslandOp::print(OpAsmPrinter &printer) {
  if (!getControlInputs().empty())
    printer << '(' << getControlInputs() << ')';
  // The short form has room for one location, and only for the op's attributes.
  if ((*this)->getAttrs().empty() && WrapsSingleOp() &&
      GetBody().front().getLoc() == getLoc() &&
      GetYield().getLoc() == getLoc() && GetYield()->getAttrs().empty()) {
    printer << " wraps ";
    printer.printGenericOp(&GetBody().front());
    return;
  }
  printer << ' ';
  printer.printRegion(getBody());
  printer.printOptionalAttrDict((*this)->getAttrs());
}

//===----------------------------------------------------------------------===//
// Control flow nodes
//===----------------------------------------------------------------------===//
//
// Each ends in `: type attr-dict`. The type is the node's function type or, in
// the short form, just that of the forwarded value.

namespace {
/// The data operand and result types that a node's short form stands for.
struct ShortForm {
  SmallVector<Type> operands;
  SmallVector<Type> results;
};
} // namespace

static Type getScalarType(Type anyType, unsigned width) {
  return RankedTensorType::get({},
                               IntegerType::get(anyType.getContext(), width));
}

static ShortForm expandForwarding(Type type) { return {{type}, {type}}; }

static ShortForm expandSwitch(Type type) {
  return {{type, getScalarType(type, 1)}, {type, type}};
}

static ShortForm expandSwitchN(Type type, size_t outputs) {
  return {{type, getScalarType(type, 32)}, SmallVector<Type>(outputs, type)};
}

static ShortForm expandMerge(Type type) {
  return {{type, type}, {type, getScalarType(type, 32)}};
}

static ParseResult parseNodeType(OpAsmParser &parser, OperationState &result,
                                 const Operands &operands,
                                 function_ref<ShortForm(Type)> expand) {
  SmallVector<Type> written;
  if (parser.parseColonTypeList(written))
    return failure();
  if (written.size() != 1)
    return parser.emitError(parser.getNameLoc(),
                            "takes one type: the data's, or a function type");

  Type control = ControlType::get(parser.getContext());
  ShortForm types;
  if (auto function = dyn_cast<FunctionType>(written.front())) {
    types.operands.assign(function.getInputs());
    types.results.assign(function.getResults());
  } else {
    types = expand(written.front());
    types.results.push_back(control);
  }
  if (operands.size() < types.operands.size())
    return parser.emitError(parser.getNameLoc(), "needs at least ")
           << types.operands.size() << " operands";
  types.operands.resize(operands.size(), control);
  result.addTypes(types.results);
  if (parser.resolveOperands(operands, types.operands, parser.getNameLoc(),
                             result.operands))
    return failure();
  return parser.parseOptionalAttrDict(result.attributes);
}

static void printNodeType(OpAsmPrinter &printer, Operation *node,
                          function_ref<ShortForm(Type)> expand) {
  Type type = node->getResult(0).getType();
  ShortForm types = expand(type);
  printer << " : ";
  if (llvm::equal(getDataOperands(node).getTypes(), types.operands) &&
      llvm::equal(node->getResults().drop_back().getTypes(), types.results))
    printer << type;
  else
    printer.printFunctionalType(node);
  printer.printOptionalAttrDict(
      node->getDiscardableAttrDictionary().getValue());
}

static ParseResult parseNode(OpAsmParser &parser, OperationState &result,
                             function_ref<ShortForm(Type)> expand) {
  Operands operands;
  if (parser.parseOperandList(operands))
    return failure();
  return parseNodeType(parser, result, operands, expand);
}

static void printNode(OpAsmPrinter &printer, Operation *node,
                      function_ref<ShortForm(Type)> expand) {
  printer << ' ' << node->getOperands();
  printNodeType(printer, node, expand);
}

ParseResult SwitchOp::parse(OpAsmParser &parser, OperationState &result) {
  return parseNode(parser, result, expandSwitch);
}

void SwitchOp::print(OpAsmPrinter &printer) {
  printNode(printer, *this, expandSwitch);
}

ParseResult MergeOp::parse(OpAsmParser &parser, OperationState &result) {
  return parseNode(parser, result, expandMerge);
}

void MergeOp::print(OpAsmPrinter &printer) {
  printNode(printer, *this, expandMerge);
}

ParseResult ExitOp::parse(OpAsmParser &parser, OperationState &result) {
  return parseNode(parser, result, expandForwarding);
}

void ExitOp::print(OpAsmPrinter &printer) {
  printNode(printer, *this, expandForwarding);
}

ParseResult LoopCondOp::parse(OpAsmParser &parser, OperationState &result) {
  return parseNode(parser, result, expandForwarding);
}

void LoopCondOp::print(OpAsmPrinter &printer) {
  printNode(printer, *this, expandForwarding);
}

ParseResult SwitchNOp::parse(OpAsmParser &parser, OperationState &result) {
  Operands operands;
  uint16_t outputs = 0;
  if (parser.parseOperandList(operands) || parser.parseKeyword("of") ||
      parser.parseInteger(outputs) ||
      parser.parseOperandList(operands, AsmParser::Delimiter::OptionalParen))
    return failure();
  result.getOrAddProperties<Properties>().setNumOuts(
      parser.getBuilder().getI64IntegerAttr(outputs));
  return parseNodeType(parser, result, operands,
                       [&](Type type) { return expandSwitchN(type, outputs); });
}

void SwitchNOp::print(OpAsmPrinter &printer) {
  printer << ' ' << getData() << ", " << getIndex() << " of " << getNumOuts();
  if (!getControlInputs().empty())
    printer << " (" << getControlInputs() << ')';
  printNodeType(printer, *this,
                [&](Type type) { return expandSwitchN(type, getNumOuts()); });
}

static constexpr int64_t kDefaultParallelIterations = 10;

ParseResult EnterOp::parse(OpAsmParser &parser, OperationState &result) {
  Operands operands;
  std::string frame;
  int64_t parallelIterations = kDefaultParallelIterations;
  if (parser.parseOperandList(operands) || parser.parseKeyword("frame") ||
      parser.parseString(&frame))
    return failure();
  if (succeeded(parser.parseOptionalKeyword("parallel_iterations")) &&
      parser.parseInteger(parallelIterations))
    return failure();

  Builder &builder = parser.getBuilder();
  auto &properties = result.getOrAddProperties<Properties>();
  properties.setFrameName(builder.getStringAttr(frame));
  properties.setParallelIterations(
      builder.getI64IntegerAttr(parallelIterations));
  properties.setIsConstant(
      builder.getBoolAttr(succeeded(parser.parseOptionalKeyword("constant"))));
  return parseNodeType(parser, result, operands, expandForwarding);
}

void EnterOp::print(OpAsmPrinter &printer) {
  printer << ' ' << getOperands() << " frame ";
  printer.printString(getFrameName());
  if (getParallelIterations() != kDefaultParallelIterations)
    printer << " parallel_iterations " << int64_t(getParallelIterations());
  if (getIsConstant())
    printer << " constant";
  printNodeType(printer, *this, expandForwarding);
}
