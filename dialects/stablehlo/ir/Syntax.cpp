//===- Syntax.cpp - The custom parts of the ops' syntax -------------------===//

#include "dialects/stablehlo/ir/Syntax.h"

using namespace mlir;
using namespace mlir::stablehlo;

using Delimiter = AsmParser::Delimiter;
using Operands = SmallVector<OpAsmParser::UnresolvedOperand>;

ParseResult stablehlo::parseDims(AsmParser &parser,
                                 SmallVectorImpl<int64_t> &dims) {
  return parser.parseCommaSeparatedList(Delimiter::Square, [&] {
    return parser.parseInteger(dims.emplace_back());
  });
}

void stablehlo::printDims(AsmPrinter &printer, ArrayRef<int64_t> dims) {
  printer << '[';
  llvm::interleaveComma(dims, printer);
  printer << ']';
}

/// Parses a function type, or a result type from which `expand` finds the
/// operands' types.
static ParseResult parseSignature(OpAsmParser &parser,
                                  ArrayRef<Type *> operands, Type &result,
                                  function_ref<ParseResult()> expand) {
  SMLoc loc = parser.getCurrentLocation();
  if (parser.parseType(result))
    return failure();
  auto function = dyn_cast<FunctionType>(result);
  if (!function)
    return expand();
  if (function.getNumInputs() != operands.size() ||
      function.getNumResults() != 1)
    return parser.emitError(loc, "expected the types of ")
           << operands.size() << " operands and one result";
  for (auto [operand, type] : llvm::zip(operands, function.getInputs()))
    *operand = type;
  result = function.getResult(0);
  return success();
}

static void printSignature(OpAsmPrinter &printer, Operation *op, bool isShort) {
  if (isShort)
    printer << op->getResult(0).getType();
  else
    printer.printFunctionalType(op);
}

ParseResult stablehlo::parseUniformOp(OpAsmParser &parser,
                                      OperationState &result) {
  Operands operands;
  SMLoc loc = parser.getCurrentLocation();
  Type type;
  if (parser.parseOperandList(operands) ||
      parser.parseOptionalAttrDict(result.attributes) ||
      parser.parseColonType(type))
    return failure();
  if (auto function = dyn_cast<FunctionType>(type)) {
    result.addTypes(function.getResults());
    return parser.resolveOperands(operands, function.getInputs(), loc,
                                  result.operands);
  }
  result.addTypes(type);
  return parser.resolveOperands(operands, type, result.operands);
}

void stablehlo::printUniformOp(OpAsmPrinter &printer, Operation *op) {
  if (op->getNumOperands())
    printer << ' ' << op->getOperands();
  printer.printOptionalAttrDict(op->getAttrDictionary().getValue());
  printer << " : ";
  printSignature(printer, op,
                 llvm::all_of(op->getOperandTypes(), [&](Type type) {
                   return type == op->getResult(0).getType();
                 }));
}

ParseResult stablehlo::parseUnaryTypes(OpAsmParser &parser, Type &operand,
                                       Type &result) {
  return parseSignature(parser, {&operand}, result, [&] {
    operand = result;
    return success();
  });
}

void stablehlo::printUnaryTypes(OpAsmPrinter &printer, Operation *op,
                                Type operand, Type result) {
  printSignature(printer, op, operand == result);
}

/// Null unless `type` is a tensor of complex numbers.
static Type getPartsType(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  auto complex = dyn_cast<ComplexType>(getElementTypeOrSelf(type));
  return tensor && complex ? tensor.clone(complex.getElementType()) : Type();
}

ParseResult stablehlo::parseComplexTypes(OpAsmParser &parser, Type &lhs,
                                         Type &rhs, Type &result) {
  return parseSignature(parser, {&lhs, &rhs}, result, [&]() -> ParseResult {
    lhs = rhs = getPartsType(result);
    if (!lhs)
      return parser.emitError(parser.getNameLoc(),
                              "expected a tensor of complex numbers");
    return success();
  });
}

void stablehlo::printComplexTypes(OpAsmPrinter &printer, Operation *op,
                                  Type lhs, Type rhs, Type result) {
  printSignature(printer, op, lhs == rhs && lhs == getPartsType(result));
}

ParseResult stablehlo::parseSelectTypes(OpAsmParser &parser, Type &pred,
                                        Type &onTrue, Type &onFalse,
                                        Type &result) {
  return parseSignature(parser, {&pred, &onTrue, &onFalse}, result, [&] {
    pred = result;
    if (parser.parseComma() || parser.parseType(result))
      return failure();
    onTrue = onFalse = result;
    return success();
  });
}

void stablehlo::printSelectTypes(OpAsmPrinter &printer, Operation *op,
                                 Type pred, Type onTrue, Type onFalse,
                                 Type result) {
  bool isShort = onTrue == result && onFalse == result;
  if (isShort)
    printer << pred << ", ";
  printSignature(printer, op, isShort);
}

ParseResult stablehlo::parseTupleTypes(OpAsmParser &parser,
                                       SmallVectorImpl<Type> &operands,
                                       Type &result) {
  TupleType tuple;
  if (parser.parseType(tuple))
    return failure();
  llvm::append_range(operands, tuple.getTypes());
  result = tuple;
  return success();
}

void stablehlo::printTupleTypes(OpAsmPrinter &printer, Operation *, TypeRange,
                                Type result) {
  printer << result;
}

ParseResult stablehlo::parseLeadingOperands(
    OpAsmParser &parser,
    SmallVectorImpl<OpAsmParser::UnresolvedOperand> &operands) {
  for (OpAsmParser::UnresolvedOperand operand;;) {
    OptionalParseResult parsed = parser.parseOptionalOperand(operand);
    if (!parsed.has_value())
      return success();
    if (failed(*parsed) || parser.parseComma())
      return failure();
    operands.push_back(operand);
  }
}

void stablehlo::printLeadingOperands(OpAsmPrinter &printer, Operation *,
                                     OperandRange operands) {
  if (!operands.empty())
    printer << operands << ',';
}

ParseResult stablehlo::parseFormat(OpAsmParser &parser, IntegerAttr &exponent,
                                   IntegerAttr &mantissa) {
  SMLoc loc = parser.getCurrentLocation();
  StringRef text;
  if (parser.parseKeyword(&text))
    return failure();
  int32_t exponentBits = 0, mantissaBits = 0;
  if (!text.consume_front("e") || text.consumeInteger(10, exponentBits) ||
      !text.consume_front("m") || text.getAsInteger(10, mantissaBits))
    return parser.emitError(loc, "expected a format such as e8m10");
  exponent = parser.getBuilder().getI32IntegerAttr(exponentBits);
  mantissa = parser.getBuilder().getI32IntegerAttr(mantissaBits);
  return success();
}

void stablehlo::printFormat(OpAsmPrinter &printer, Operation *,
                            IntegerAttr exponent, IntegerAttr mantissa) {
  printer << 'e' << exponent.getInt() << 'm' << mantissa.getInt();
}

ParseResult stablehlo::parseRanges(OpAsmParser &parser,
                                   DenseI64ArrayAttr &starts,
                                   DenseI64ArrayAttr &limits,
                                   DenseI64ArrayAttr &strides) {
  SmallVector<int64_t> first, last, steps;
  if (parser.parseCommaSeparatedList(Delimiter::Square, [&] {
        steps.push_back(1);
        return failure(parser.parseInteger(first.emplace_back()) ||
                       parser.parseColon() ||
                       parser.parseInteger(last.emplace_back()) ||
                       (succeeded(parser.parseOptionalColon()) &&
                        parser.parseInteger(steps.back())));
      }))
    return failure();
  starts = parser.getBuilder().getDenseI64ArrayAttr(first);
  limits = parser.getBuilder().getDenseI64ArrayAttr(last);
  strides = parser.getBuilder().getDenseI64ArrayAttr(steps);
  return success();
}

void stablehlo::printRanges(OpAsmPrinter &printer, Operation *,
                            ArrayRef<int64_t> starts, ArrayRef<int64_t> limits,
                            ArrayRef<int64_t> strides) {
  printer << '[';
  llvm::interleaveComma(llvm::zip(starts, limits, strides), printer,
                        [&](auto range) {
                          auto [start, limit, stride] = range;
                          printer << start << ':' << limit;
                          if (stride != 1)
                            printer << ':' << stride;
                        });
  printer << ']';
}

ParseResult stablehlo::parseDotDimensions(OpAsmParser &parser,
                                          DotDimensionNumbersAttr &numbers) {
  SmallVector<int64_t> batch[2], contracted[2];
  auto parsePair = [&](SmallVector<int64_t> *pair) {
    return parser.parseEqual() || parseDims(parser, pair[0]) ||
           parser.parseKeyword("x") || parseDims(parser, pair[1]);
  };
  if (succeeded(parser.parseOptionalKeyword("batching_dims")) &&
      (parsePair(batch) || parser.parseComma()))
    return failure();
  if (parser.parseKeyword("contracting_dims") || parsePair(contracted))
    return failure();
  numbers = DotDimensionNumbersAttr::get(
      parser.getContext(), batch[0], batch[1], contracted[0], contracted[1]);
  return success();
}

void stablehlo::printDotDimensions(OpAsmPrinter &printer, Operation *,
                                   DotDimensionNumbersAttr numbers) {
  auto printPair = [&](StringRef key, ArrayRef<int64_t> lhs,
                       ArrayRef<int64_t> rhs) {
    printer << key << " = ";
    printDims(printer, lhs);
    printer << " x ";
    printDims(printer, rhs);
  };
  if (!numbers.getLhsBatchingDimensions().empty()) {
    printPair("batching_dims", numbers.getLhsBatchingDimensions(),
              numbers.getRhsBatchingDimensions());
    printer << ", ";
  }
  printPair("contracting_dims", numbers.getLhsContractingDimensions(),
            numbers.getRhsContractingDimensions());
}

/// Parses what follows the keyword `precision`.
static ParseResult parsePrecisionList(OpAsmParser &parser,
                                      ArrayAttr &precision) {
  SmallVector<Attribute> values;
  if (parser.parseEqual() ||
      parser.parseCommaSeparatedList(Delimiter::Square, [&] {
        values.push_back(PrecisionAttr::parse(parser, {}));
        return success(values.back() != nullptr);
      }))
    return failure();
  precision = parser.getBuilder().getArrayAttr(values);
  return success();
}

ParseResult stablehlo::parsePrecision(OpAsmParser &parser,
                                      ArrayAttr &precision) {
  if (parser.parseOptionalComma())
    return success();
  return failure(parser.parseKeyword("precision") ||
                 parsePrecisionList(parser, precision));
}

void stablehlo::printPrecision(OpAsmPrinter &printer, Operation *,
                               ArrayAttr precision) {
  if (!precision)
    return;
  printer << ", precision = [";
  llvm::interleaveComma(precision.getAsRange<PrecisionAttr>(), printer,
                        [&](PrecisionAttr value) {
                          printer << stringifyPrecision(value.getValue());
                        });
  printer << ']';
}

ParseResult stablehlo::parsePrecisionAndAlgorithm(OpAsmParser &parser,
                                                  ArrayAttr &precision,
                                                  DotAlgorithmAttr &algorithm) {
  if (parser.parseOptionalComma())
    return success();
  if (succeeded(parser.parseOptionalKeyword("precision"))) {
    if (parsePrecisionList(parser, precision))
      return failure();
    if (parser.parseOptionalComma())
      return success();
  }
  return failure(parser.parseKeyword("algorithm") || parser.parseEqual() ||
                 parser.parseCustomAttributeWithFallback(algorithm));
}

void stablehlo::printPrecisionAndAlgorithm(OpAsmPrinter &printer, Operation *op,
                                           ArrayAttr precision,
                                           DotAlgorithmAttr algorithm) {
  printPrecision(printer, op, precision);
  if (!algorithm)
    return;
  printer << ", algorithm = ";
  algorithm.print(printer);
}

ParseResult stablehlo::parseTarget(OpAsmParser &parser, StringAttr &target) {
  return parser.parseSymbolName(target);
}

void stablehlo::printTarget(OpAsmPrinter &printer, Operation *,
                            StringAttr target) {
  printer.printSymbolName(target.getValue());
}
