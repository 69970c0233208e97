//===- Syntax.cpp - The custom assembly of tfl ops and attributes ---------===//

#include "dialects/tfl/ir/TFLOps.h"

#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::TFL;

Attribute ConstBytesAttr::parse(AsmParser &parser, Type) {
  std::string text, bytes;
  SMLoc loc = parser.getCurrentLocation();
  if (parser.parseColon() || parser.parseString(&text))
    return {};
  StringRef digits = text;
  if (!digits.consume_front("0x") || !llvm::tryGetFromHex(digits, bytes)) {
    parser.emitError(loc, "expected \"0x\" and hexadecimal digits");
    return {};
  }
  return get(parser.getContext(), bytes);
}

void ConstBytesAttr::print(AsmPrinter &printer) const {
  printer << " : \"0x" << llvm::toHex(getValue()) << '"';
}

//===----------------------------------------------------------------------===//
// Binary ops: `%a, %b : type` if all types are equal, else the generic form.
//===----------------------------------------------------------------------===//

static ParseResult parseBinaryOp(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::UnresolvedOperand, 2> operands;
  if (succeeded(parser.parseOptionalLParen()))
    return failure(
        parser.parseOperandList(operands) || parser.parseRParen() ||
        parser.parseGenericOperationAfterOpName(state, ArrayRef(operands)));
  Type type;
  return failure(parser.parseOperandList(operands) ||
                 parser.parseOptionalAttrDict(state.attributes) ||
                 parser.parseColonType(type) ||
                 parser.resolveOperands(operands, type, state.operands) ||
                 parser.addTypeToList(type, state.types));
}

static void printBinaryOp(Operation *op, OpAsmPrinter &printer) {
  Type type = op->getResult(0).getType();
  if (llvm::any_of(op->getOperandTypes(), [&](Type t) { return t != type; }))
    return printer.printGenericOp(op, /*printOpName=*/false);
  printer << ' ' << op->getOperands();
  printer.printOptionalAttrDict(op->getAttrDictionary().getValue());
  printer << " : " << type;
}

#define BINARY_OP_SYNTAX(OpTy)                                                 \
  ParseResult OpTy::parse(OpAsmParser &parser, OperationState &state) {        \
    return parseBinaryOp(parser, state);                                       \
  }                                                                            \
  void OpTy::print(OpAsmPrinter &printer) { printBinaryOp(*this, printer); }
BINARY_OP_SYNTAX(AddOp)
BINARY_OP_SYNTAX(DivOp)
BINARY_OP_SYNTAX(FloorDivOp)
BINARY_OP_SYNTAX(GreaterEqualOp)
BINARY_OP_SYNTAX(GreaterOp)
BINARY_OP_SYNTAX(LessEqualOp)
BINARY_OP_SYNTAX(LessOp)
BINARY_OP_SYNTAX(LogicalAndOp)
BINARY_OP_SYNTAX(LogicalOrOp)
BINARY_OP_SYNTAX(MulOp)
BINARY_OP_SYNTAX(NotEqualOp)
BINARY_OP_SYNTAX(PowOp)
BINARY_OP_SYNTAX(SquaredDifferenceOp)
BINARY_OP_SYNTAX(SubOp)
#undef BINARY_OP_SYNTAX

//===----------------------------------------------------------------------===//
// CallOnceOp: a string in text, and a symbol reference to passes.
//===----------------------------------------------------------------------===//

void CallOnceOp::populateInherentAttrs(MLIRContext *, Properties &properties,
                                       NamedAttrList &attributes) {
  if (StringAttr function = properties.session_init_function)
    attributes.append(getAttributeNames().front(),
                      FlatSymbolRefAttr::get(function));
}

void CallOnceOp::setInherentAttr(Properties &properties, StringAttr name,
                                 Attribute value) {
  if (auto symbol = dyn_cast_if_present<FlatSymbolRefAttr>(value))
    value = symbol.getAttr();
  setInherentAttr(properties, name.getValue(), value);
}

//===----------------------------------------------------------------------===//
// ControlNodeOp
//===----------------------------------------------------------------------===//

ParseResult ControlNodeOp::parse(OpAsmParser &parser, OperationState &state) {
  Type control = ControlType::get(parser.getContext());
  SmallVector<OpAsmParser::UnresolvedOperand> operands;
  if (parser.parseOperandList(operands, AsmParser::Delimiter::OptionalParen) ||
      parser.resolveOperands(operands, control, state.operands) ||
      parser.parseKeyword("controls"))
    return failure();
  Block &body = state.addRegion()->emplaceBlock();
  Operation *controlled = parser.parseGenericOperation(&body, body.begin());
  if (!controlled)
    return failure();
  OpBuilder builder = OpBuilder::atBlockEnd(&body);
  YieldOp::create(builder, controlled->getLoc(), controlled->getResults());
  state.location = controlled->getLoc();
  state.addTypes(controlled->getResultTypes());
  state.addTypes(control);
  return parser.parseOptionalAttrDict(state.attributes);
}

void ControlNodeOp::print(OpAsmPrinter &printer) {
  if (getNumOperands())
    printer << '(' << getOperands() << ')';
  printer << " controls ";
  printer.printGenericOp(&getBody().front().front());
  printer.printOptionalAttrDict((*this)->getAttrs());
}
