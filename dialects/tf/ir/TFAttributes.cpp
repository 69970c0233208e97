//===- TFAttributes.cpp - The attributes of the tf_type dialect -----------===//

#include "dialects/tf/ir/TFTypes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::tf_type;

#define GET_ATTRDEF_CLASSES
#include "dialects/tf/ir/TFAttributes.cpp.inc"

void TFTypeDialect::registerAttributes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "dialects/tf/ir/TFAttributes.cpp.inc"
      >();
}

//===----------------------------------------------------------------------===//
// ShapeAttr
//===----------------------------------------------------------------------===//

bool ShapeAttr::hasStaticShape() const {
  return hasRank() && ShapedType::isStaticShape(getShape());
}

TensorType ShapeAttr::getTensorType(Type elementType) const {
  if (hasRank())
    return RankedTensorType::get(getShape(), elementType);
  return UnrankedTensorType::get(elementType);
}

Attribute ShapeAttr::parse(AsmParser &parser, Type) {
  if (parser.parseLess())
    return {};
  if (succeeded(parser.parseOptionalGreater()))
    return get(parser.getContext(), ArrayRef<int64_t>());
  SmallVector<int64_t> shape;
  bool unranked = succeeded(parser.parseOptionalStar());
  if (!unranked && parser.parseDimensionList(shape, /*allowDynamic=*/true,
                                             /*withTrailingX=*/false))
    return {};
  if (parser.parseGreater())
    return {};
  return get(parser.getContext(), shape, unranked);
}

void ShapeAttr::print(AsmPrinter &printer) const {
  printer << '<';
  if (hasRank())
    printer.printDimensionList(getShape());
  else
    printer << '*';
  printer << '>';
}

//===----------------------------------------------------------------------===//
// FuncAttr
//===----------------------------------------------------------------------===//

Attribute FuncAttr::parse(AsmParser &parser, Type) {
  if (parser.parseLess())
    return {};
  SMLoc nameLoc = parser.getCurrentLocation();
  Attribute name;
  if (parser.parseAttribute(name))
    return {};
  if (auto text = dyn_cast<StringAttr>(name); text && text.empty())
    name = SymbolRefAttr::get(text);
  if (!isa<SymbolRefAttr>(name)) {
    parser.emitError(nameLoc, "expected a function's symbol or \"\"");
    return {};
  }
  DictionaryAttr attrs;
  if (parser.parseComma() || parser.parseAttribute(attrs) ||
      parser.parseGreater())
    return {};
  return get(parser.getContext(), cast<SymbolRefAttr>(name), attrs);
}

void FuncAttr::print(AsmPrinter &printer) const {
  if (getName().getRootReference().empty())
    printer << "<\"\"";
  else
    printer << '<' << getName();
  printer << ", " << getAttrs() << '>';
}

//===----------------------------------------------------------------------===//
// TensorProtoAttr
//===----------------------------------------------------------------------===//

Attribute TensorProtoAttr::parse(AsmParser &parser, Type type) {
  SMLoc loc = parser.getCurrentLocation();
  std::string text, bytes;
  if (parser.parseColon() || parser.parseString(&text))
    return {};
  StringRef digits = text;
  if (!digits.consume_front("0x") || !llvm::tryGetFromHex(digits, bytes)) {
    parser.emitError(loc, "expected hexadecimal digits after \"0x\"");
    return {};
  }
  if (!isa_and_present<TensorType>(type)) {
    parser.emitError(loc, "expected a tensor type after the attribute");
    return {};
  }
  return get(parser.getContext(), cast<ShapedType>(type), bytes);
}

void TensorProtoAttr::print(AsmPrinter &printer) const {
  printer << " : \"0x" << llvm::toHex(getValue()) << '"';
}
