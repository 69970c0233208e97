//===- OpSyntax.cpp - The ops whose syntax is all custom ------------------===//

#include "dialects/stablehlo/ir/Syntax.h"

using namespace mlir;
using namespace mlir::stablehlo;

using Operands = SmallVector<OpAsmParser::UnresolvedOperand>;

ParseResult AfterAllOp::parse(OpAsmParser &parser, OperationState &result) {
  return parseUniformOp(parser, result);
}

void AfterAllOp::print(OpAsmPrinter &printer) {
  printUniformOp(printer, *this);
}

ParseResult ConstantOp::parse(OpAsmParser &parser, OperationState &result) {
  // A quantized constant has another type than its value, and spells out both.
  if (succeeded(parser.parseOptionalLParen())) {
    if (parser.parseRParen())
      return failure();
    if (succeeded(parser.parseOptionalLess()) &&
        (parser.parseOptionalAttrDict(result.attributes) ||
         parser.parseGreater()))
      return failure();
    return failure(parser.parseOptionalAttrDict(result.attributes) ||
                   parser.parseColon() || parser.parseLParen() ||
                   parser.parseRParen() ||
                   parser.parseArrowTypeList(result.types));
  }
  ElementsAttr value;
  if (parser.parseOptionalAttrDict(result.attributes) ||
      parser.parseAttribute(value))
    return failure();
  result.getOrAddProperties<Properties>().value = value;
  result.addTypes(value.getType());
  return success();
}

void ConstantOp::print(OpAsmPrinter &printer) {
  if (getValue().getType() != getType())
    return printer.printGenericOp(*this, /*printOpName=*/false);
  printer.printOptionalAttrDict((*this)->getAttrs(), {"value"});
  printer << ' ' << getValue();
}

void ConstantOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getResult(),
          isa<IntegerType>(getElementTypeOrSelf(getType())) ? "c" : "cst");
}

ParseResult OptimizationBarrierOp::parse(OpAsmParser &parser,
                                         OperationState &result) {
  if (parser.parseOptionalAttrDict(result.attributes))
    return failure();
  if (succeeded(parser.parseOptionalLParen()))
    return parser.parseRParen();
  Operands operands;
  return failure(parser.parseOperandList(operands) ||
                 parser.parseColonTypeList(result.types) ||
                 parser.resolveOperands(operands, result.types,
                                        parser.getNameLoc(), result.operands));
}

void OptimizationBarrierOp::print(OpAsmPrinter &printer) {
  printer.printOptionalAttrDict((*this)->getAttrs());
  if (getNumOperands() == 0)
    printer << "()";
  else
    printer << ' ' << getOperands() << " : " << getOperandTypes();
}

static bool isCombinerName(OperationName name) {
  return name.getDialectNamespace() ==
             StablehloDialect::getDialectNamespace() &&
         name.hasTrait<OpTrait::IsCommutative>();
}

/// Parses `reducer(%a0: type, %b0: type) (%a1: type, %b1: type) {...}`.
static ParseResult parseReducer(OpAsmParser &parser, size_t count,
                                Region &body) {
  SmallVector<OpAsmParser::Argument> arguments(2 * count);
  if (parser.parseKeyword("reducer"))
    return failure();
  for (size_t i = 0; i < count; ++i)
    if (parser.parseLParen() ||
        parser.parseArgument(arguments[i], /*allowType=*/true) ||
        parser.parseComma() ||
        parser.parseArgument(arguments[count + i], /*allowType=*/true) ||
        parser.parseRParen())
      return failure();
  return parser.parseRegion(body, arguments);
}

ParseResult ReduceOp::parse(OpAsmParser &parser, OperationState &result) {
  Operands operands, initial;
  while (succeeded(parser.parseOptionalLParen())) {
    if (parser.parseOperand(operands.emplace_back()) ||
        parser.parseKeyword("init") || parser.parseColon() ||
        parser.parseOperand(initial.emplace_back()) || parser.parseRParen())
      return failure();
    if (parser.parseOptionalComma())
      break;
  }
  operands.append(initial);

  StringRef combiner;
  SmallVector<int64_t> dimensions;
  FunctionType type;
  if ((succeeded(parser.parseOptionalKeyword("applies")) &&
       parser.parseKeyword(&combiner)) ||
      parser.parseKeyword("across") || parser.parseKeyword("dimensions") ||
      parser.parseEqual() || parseDims(parser, dimensions) ||
      parser.parseOptionalAttrDict(result.attributes) ||
      parser.parseColonType(type) ||
      parser.resolveOperands(operands, type.getInputs(), parser.getNameLoc(),
                             result.operands))
    return failure();
  result.getOrAddProperties<Properties>().dimensions =
      parser.getBuilder().getDenseI64ArrayAttr(dimensions);
  result.addTypes(type.getResults());

  Region &body = *result.addRegion();
  if (combiner.empty())
    return parseReducer(parser, initial.size(), body);
  if (initial.size() != 1 || !isa<TensorType>(type.getInput(0)) ||
      !isCombinerName(OperationName(combiner, parser.getContext())))
    return parser.emitError(parser.getNameLoc(),
                            "'applies' needs one tensor and a commutative "
                            "binary stablehlo op");
  buildCombiner(body, result.location, combiner,
                getElementTypeOrSelf(type.getInput(0)));
  return success();
}

/// The op that `applies` can stand for, if that parses to the same body.
static Operation *getAppliedOp(ReduceOp op) {
  Operation *combiner = getCombiner(op.getBody());
  Type scalar =
      RankedTensorType::get({}, getElementTypeOrSelf(op.getInputs().front()));
  if (!combiner || !isCombinerName(combiner->getName()) ||
      !combiner->getAttrs().empty() ||
      !llvm::equal(combiner->getOperands(), op.getBody().getArguments()) ||
      combiner->getResult(0).getType() != scalar)
    return nullptr;
  return combiner;
}

void ReduceOp::print(OpAsmPrinter &printer) {
  llvm::ListSeparator comma;
  for (auto [input, initial] : llvm::zip(getInputs(), getInitValues()))
    printer << StringRef(comma) << '(' << input << " init: " << initial << ')';
  Operation *combiner = getAppliedOp(*this);
  if (combiner)
    printer << " applies " << combiner->getName().getStringRef();
  printer << " across dimensions = ";
  printDims(printer, getDimensions());
  printer.printOptionalAttrDict((*this)->getAttrs(), {"dimensions"});
  printer << " : ";
  printer.printFunctionalType(*this);
  if (combiner)
    return;

  printer.printNewline();
  printer << " reducer";
  for (size_t i = 0, count = getInputs().size(); i < count; ++i) {
    printer << '(';
    printer.printRegionArgument(getBody().getArgument(i));
    printer << ", ";
    printer.printRegionArgument(getBody().getArgument(count + i));
    printer << ") ";
  }
  printer.printRegion(getBody(), /*printEntryBlockArgs=*/false);
}

ParseResult WhileOp::parse(OpAsmParser &parser, OperationState &result) {
  SmallVector<OpAsmParser::Argument> arguments;
  Operands operands;
  if (parser.parseAssignmentList(arguments, operands) ||
      (!operands.empty() && parser.parseColonTypeList(result.types)) ||
      parser.resolveOperands(operands, result.types, parser.getNameLoc(),
                             result.operands))
    return failure();
  for (auto [argument, type] : llvm::zip(arguments, result.types))
    argument.type = type;
  return failure(parser.parseOptionalAttrDictWithKeyword(result.attributes) ||
                 parser.parseKeyword("cond") ||
                 parser.parseRegion(*result.addRegion(), arguments) ||
                 parser.parseKeyword("do") ||
                 parser.parseRegion(*result.addRegion(), arguments));
}

void WhileOp::print(OpAsmPrinter &printer) {
  TypeRange types = getOperandTypes();
  llvm::ListSeparator comma;
  printer << '(';
  for (auto [argument, operand] :
       llvm::zip(getBody().getArguments(), getOperands()))
    printer << StringRef(comma) << argument << " = " << operand;
  printer << ')';
  if (!types.empty())
    printer << " : " << types;
  printer.printOptionalAttrDictWithKeyword((*this)->getAttrs());
  printer.printNewline();
  printer << "cond ";
  printer.printRegion(getCond(), /*printEntryBlockArgs=*/false);
  printer << " do ";
  printer.printRegion(getBody(), /*printEntryBlockArgs=*/false);
}

void WhileOp::getAsmBlockArgumentNames(Region &region,
                                       OpAsmSetValueNameFn setName) {
  for (BlockArgument argument : region.getArguments())
    setName(argument, "iterArg");
}
