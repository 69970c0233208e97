//===- Syntax.h - The custom parts of the ops' syntax -----------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_IR_SYNTAX_H
#define SLUICE_DIALECTS_STABLEHLO_IR_SYNTAX_H

#include "dialects/stablehlo/ir/StablehloOps.h"

namespace mlir::stablehlo {

/// `[1, 2]`.
ParseResult parseDims(AsmParser &parser, SmallVectorImpl<int64_t> &dims);
void printDims(AsmPrinter &printer, ArrayRef<int64_t> dims);

/// `[b, 0, f]x[0, i, o]->[b, 0, f]`.
ParseResult parseLayouts(AsmParser &parser, ConvDimensionNumbersAttr &numbers);
void printLayouts(AsmPrinter &printer, Operation *,
                  ConvDimensionNumbersAttr numbers);

/// `%a, %b {attributes} : type`, with a function type if the types differ.
ParseResult parseUniformOp(OpAsmParser &parser, OperationState &result);
void printUniformOp(OpAsmPrinter &printer, Operation *op);

/// Short forms of a function type, for when some types follow from the others.
ParseResult parseUnaryTypes(OpAsmParser &parser, Type &operand, Type &result);
void printUnaryTypes(OpAsmPrinter &printer, Operation *op, Type operand,
                     Type result);
ParseResult parseComplexTypes(OpAsmParser &parser, Type &lhs, Type &rhs,
                              Type &result);
void printComplexTypes(OpAsmPrinter &printer, Operation *op, Type lhs, Type rhs,
                       Type result);
ParseResult parseSelectTypes(OpAsmParser &parser, Type &pred, Type &onTrue,
                             Type &onFalse, Type &result);
void printSelectTypes(OpAsmPrinter &printer, Operation *op, Type pred,
                      Type onTrue, Type onFalse, Type result);
ParseResult parseTupleTypes(OpAsmParser &parser,
                            SmallVectorImpl<Type> &operands, Type &result);
void printTupleTypes(OpAsmPrinter &printer, Operation *, TypeRange,
                     Type result);

/// `%a, %b,`.
ParseResult
parseLeadingOperands(OpAsmParser &parser,
                     SmallVectorImpl<OpAsmParser::UnresolvedOperand> &operands);
void printLeadingOperands(OpAsmPrinter &printer, Operation *,
                          OperandRange operands);

/// `e8m10`.
ParseResult parseFormat(OpAsmParser &parser, IntegerAttr &exponent,
                        IntegerAttr &mantissa);
void printFormat(OpAsmPrinter &printer, Operation *, IntegerAttr exponent,
                 IntegerAttr mantissa);

/// `[0:4, 1:7:2]`.
ParseResult parseRanges(OpAsmParser &parser, DenseI64ArrayAttr &starts,
                        DenseI64ArrayAttr &limits, DenseI64ArrayAttr &strides);
void printRanges(OpAsmPrinter &printer, Operation *, ArrayRef<int64_t> starts,
                 ArrayRef<int64_t> limits, ArrayRef<int64_t> strides);

/// `stride = [1], pad = [[0, 1]], lhs_dilate = [1], ...`, each if present.
ParseResult parseWindow(OpAsmParser &parser, DenseI64ArrayAttr &strides,
                        DenseIntElementsAttr &padding,
                        DenseI64ArrayAttr &lhsDilation,
                        DenseI64ArrayAttr &rhsDilation,
                        DenseBoolArrayAttr &reversal);
void printWindow(OpAsmPrinter &printer, Operation *, DenseI64ArrayAttr strides,
                 DenseIntElementsAttr padding, DenseI64ArrayAttr lhsDilation,
                 DenseI64ArrayAttr rhsDilation, DenseBoolArrayAttr reversal);

/// `batching_dims = [0] x [0], contracting_dims = [2] x [1]`.
ParseResult parseDotDimensions(OpAsmParser &parser,
                               DotDimensionNumbersAttr &numbers);
void printDotDimensions(OpAsmPrinter &printer, Operation *,
                        DotDimensionNumbersAttr numbers);

/// `, precision = [HIGH, HIGH], algorithm = <...>`, each if present.
ParseResult parsePrecision(OpAsmParser &parser, ArrayAttr &precision);
void printPrecision(OpAsmPrinter &printer, Operation *, ArrayAttr precision);
ParseResult parsePrecisionAndAlgorithm(OpAsmParser &parser,
                                       ArrayAttr &precision,
                                       DotAlgorithmAttr &algorithm);
void printPrecisionAndAlgorithm(OpAsmPrinter &printer, Operation *op,
                                ArrayAttr precision,
                                DotAlgorithmAttr algorithm);

/// `@name`, for a string.
ParseResult parseTarget(OpAsmParser &parser, StringAttr &target);
void printTarget(OpAsmPrinter &printer, Operation *, StringAttr target);

} // namespace mlir::stablehlo

#endif // SLUICE_DIALECTS_STABLEHLO_IR_SYNTAX_H
