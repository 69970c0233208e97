//===- TFTypes.cpp - The types of the tf_type dialect ---------------------===//

#include "dialects/tf/ir/TFTypes.h"

#include "dialects/tf/ir/DataType.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::tf_type;

#include "dialects/tf/ir/TFTypeDialect.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "dialects/tf/ir/TFTypes.cpp.inc"

void TFTypeDialect::initialize() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "dialects/tf/ir/TFTypes.cpp.inc"
      >();
  registerAttributes();
}

/// The mnemonic of the reference to each data type, in the order of DataType.
static constexpr StringLiteral kRefMnemonics[kNumDataTypes] = {
    "",
    "f32ref",
    "f64ref",
    "int32ref",
    "uint8ref",
    "int16ref",
    "int8ref",
    "stringref",
    "complex64ref",
    "int64ref",
    "boolref",
    "qint8ref",
    "quint8ref",
    "qint32ref",
    "bfloat16ref",
    "qint16ref",
    "quint16ref",
    "uint16ref",
    "complex128ref",
    "halfref",
    "resourceref",
    "variantref",
    "uint32ref",
    "uint64ref",
    "float8e5m2ref",
    "float8e4m3fnref",
    "float8e4m3fnuzref",
    "float8e4m3b11fnuzref",
    "float8e5m2fnuzref",
    "int4ref",
    "uint4ref"};

Type TFTypeDialect::parseType(DialectAsmParser &parser) const {
  StringRef mnemonic;
  Type type;
  if (generatedTypeParser(parser, &mnemonic, type).has_value())
    return type;
  for (auto [index, refMnemonic] : llvm::enumerate(kRefMnemonics))
    if (index != 0 && refMnemonic == mnemonic)
      return TensorFlowRefType::get(
          getElementType(static_cast<DataType>(index), getContext()));
  parser.emitError(parser.getNameLoc(), "unknown type in dialect tf_type: ")
      << mnemonic;
  return {};
}

void TFTypeDialect::printType(Type type, DialectAsmPrinter &printer) const {
  if (failed(generatedTypePrinter(type, printer)))
    printer << kRefMnemonics[static_cast<int>(getDataType(type))];
}

static LogicalResult
verifySubtypes(function_ref<InFlightDiagnostic()> emitError,
               ArrayRef<TensorType> subtypes) {
  for (TensorType subtype : subtypes)
    if (getDataType(subtype.getElementType()) == DataType::Invalid)
      return emitError() << "subtype " << subtype
                         << " does not have a TensorFlow data type";
  return success();
}

LogicalResult ResourceType::verify(function_ref<InFlightDiagnostic()> emitError,
                                   ArrayRef<TensorType> subtypes) {
  return verifySubtypes(emitError, subtypes);
}

LogicalResult VariantType::verify(function_ref<InFlightDiagnostic()> emitError,
                                  ArrayRef<TensorType> subtypes) {
  return verifySubtypes(emitError, subtypes);
}
