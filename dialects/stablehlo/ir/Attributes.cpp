//===- Attributes.cpp - The stablehlo attributes --------------------------===//

#include "dialects/stablehlo/ir/Syntax.h"
#include "mlir/IR/DialectImplementation.h"
#include "utils/shape/Windows.h"
#include "llvm/ADT/TypeSwitch.h"

#include <variant>

using namespace mlir;
using namespace mlir::stablehlo;

#include "dialects/stablehlo/ir/StablehloEnums.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "dialects/stablehlo/ir/StablehloAttrs.cpp.inc"

using Delimiter = AsmParser::Delimiter;
using Ints = SmallVector<int64_t>;

void StablehloDialect::registerAttributes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "dialects/stablehlo/ir/StablehloAttrs.cpp.inc"
      >();
}

namespace {
/// A named member of an attribute, and where to parse it to.
struct Field {
  StringRef name;
  std::variant<int64_t *, SmallVectorImpl<int64_t> *, double *,
               ResultAccuracyModeAttr *>
      target;
};

/// Prints `<name = value, ...>` without the members that are zero or empty.
class FieldPrinter {
public:
  explicit FieldPrinter(AsmPrinter &printer) : printer(printer) {
    printer << '<';
  }
  ~FieldPrinter() { printer << '>'; }

  AsmPrinter &start(StringRef name) {
    return printer << StringRef(comma) << name << " = ";
  }
  FieldPrinter &add(StringRef name, int64_t value) {
    if (value)
      start(name) << value;
    return *this;
  }
  FieldPrinter &add(StringRef name, ArrayRef<int64_t> dims) {
    if (!dims.empty())
      printDims(start(name), dims);
    return *this;
  }

private:
  AsmPrinter &printer;
  llvm::ListSeparator comma;
};
} // namespace

static ParseResult parseValue(AsmParser &parser, const Field &field) {
  if (auto *const *integer = std::get_if<int64_t *>(&field.target))
    return parser.parseInteger(**integer);
  if (auto *const *dims =
          std::get_if<SmallVectorImpl<int64_t> *>(&field.target))
    return parseDims(parser, **dims);
  if (auto *const *number = std::get_if<double *>(&field.target))
    return parser.parseFloat(**number);
  return parser.parseAttribute(
      *std::get<ResultAccuracyModeAttr *>(field.target));
}

/// Parses `name = value, ...>`: any of `fields` once, in any order.
static ParseResult parseFields(AsmParser &parser, SmallVector<Field> fields) {
  while (parser.parseOptionalGreater()) {
    SMLoc loc = parser.getCurrentLocation();
    StringRef name;
    if (parser.parseKeyword(&name))
      return failure();
    auto *field = llvm::find_if(
        fields, [&](const Field &field) { return field.name == name; });
    if (field == fields.end())
      return parser.emitError(loc, "unknown or repeated field '")
             << name << "'";
    if (parser.parseEqual() || parseValue(parser, *field))
      return failure();
    fields.erase(field);
    if (parser.parseOptionalComma())
      return parser.parseGreater();
  }
  return success();
}

Attribute DotDimensionNumbersAttr::parse(AsmParser &parser, Type) {
  Ints lhsBatch, rhsBatch, lhs, rhs;
  if (parser.parseLess() ||
      parseFields(parser, {{"lhs_batching_dimensions", &lhsBatch},
                           {"rhs_batching_dimensions", &rhsBatch},
                           {"lhs_contracting_dimensions", &lhs},
                           {"rhs_contracting_dimensions", &rhs}}))
    return {};
  return get(parser.getContext(), lhsBatch, rhsBatch, lhs, rhs);
}

void DotDimensionNumbersAttr::print(AsmPrinter &printer) const {
  FieldPrinter(printer)
      .add("lhs_batching_dimensions", getLhsBatchingDimensions())
      .add("rhs_batching_dimensions", getRhsBatchingDimensions())
      .add("lhs_contracting_dimensions", getLhsContractingDimensions())
      .add("rhs_contracting_dimensions", getRhsContractingDimensions());
}

Attribute GatherDimensionNumbersAttr::parse(AsmParser &parser, Type) {
  Ints offset, collapsed, batch, indexBatch, map;
  int64_t vectorDim = 0;
  if (parser.parseLess() ||
      parseFields(parser, {{"offset_dims", &offset},
                           {"collapsed_slice_dims", &collapsed},
                           {"operand_batching_dims", &batch},
                           {"start_indices_batching_dims", &indexBatch},
                           {"start_index_map", &map},
                           {"index_vector_dim", &vectorDim}}))
    return {};
  return get(parser.getContext(), offset, collapsed, batch, indexBatch, map,
             vectorDim);
}

void GatherDimensionNumbersAttr::print(AsmPrinter &printer) const {
  FieldPrinter(printer)
      .add("offset_dims", getOffsetDims())
      .add("collapsed_slice_dims", getCollapsedSliceDims())
      .add("operand_batching_dims", getOperandBatchingDims())
      .add("start_indices_batching_dims", getStartIndicesBatchingDims())
      .add("start_index_map", getStartIndexMap())
      .add("index_vector_dim", getIndexVectorDim());
}

Attribute ScatterDimensionNumbersAttr::parse(AsmParser &parser, Type) {
  Ints window, inserted, batch, indexBatch, map;
  int64_t vectorDim = 0;
  if (parser.parseLess() ||
      parseFields(parser, {{"update_window_dims", &window},
                           {"inserted_window_dims", &inserted},
                           {"input_batching_dims", &batch},
                           {"scatter_indices_batching_dims", &indexBatch},
                           {"scatter_dims_to_operand_dims", &map},
                           {"index_vector_dim", &vectorDim}}))
    return {};
  return get(parser.getContext(), window, inserted, batch, indexBatch, map,
             vectorDim);
}

void ScatterDimensionNumbersAttr::print(AsmPrinter &printer) const {
  FieldPrinter(printer)
      .add("update_window_dims", getUpdateWindowDims())
      .add("inserted_window_dims", getInsertedWindowDims())
      .add("input_batching_dims", getInputBatchingDims())
      .add("scatter_indices_batching_dims", getScatterIndicesBatchingDims())
      .add("scatter_dims_to_operand_dims", getScatterDimsToOperandDims())
      .add("index_vector_dim", getIndexVectorDim());
}

Attribute OutputOperandAliasAttr::parse(AsmParser &parser, Type) {
  Ints output, operand;
  int64_t index = 0;
  if (parser.parseLess() ||
      parseFields(parser, {{"output_tuple_indices", &output},
                           {"operand_index", &index},
                           {"operand_tuple_indices", &operand}}))
    return {};
  return get(parser.getContext(), output, index, operand);
}

void OutputOperandAliasAttr::print(AsmPrinter &printer) const {
  FieldPrinter fields(printer);
  printDims(fields.start("output_tuple_indices"), getOutputTupleIndices());
  fields.start("operand_index") << getOperandIndex();
  printDims(fields.start("operand_tuple_indices"), getOperandTupleIndices());
}

Attribute ResultAccuracyAttr::parse(AsmParser &parser, Type) {
  SMLoc loc = parser.getCurrentLocation();
  double atol = 0, rtol = 0;
  int64_t ulps = 0;
  auto mode = ResultAccuracyModeAttr::get(parser.getContext(),
                                          ResultAccuracyMode::DEFAULT);
  if (parser.parseLess() ||
      parseFields(
          parser,
          {{"atol", &atol}, {"rtol", &rtol}, {"ulps", &ulps}, {"mode", &mode}}))
    return {};
  return parser.getChecked<ResultAccuracyAttr>(
      loc, parser.getContext(), APFloat(atol), APFloat(rtol), ulps, mode);
}

void ResultAccuracyAttr::print(AsmPrinter &printer) const {
  FieldPrinter fields(printer);
  if (!getAtol().isZero())
    fields.start("atol").printFloat(getAtol());
  if (!getRtol().isZero())
    fields.start("rtol").printFloat(getRtol());
  fields.add("ulps", getUlps()).start("mode") << getMode();
}

// NOLINTBEGIN(performance-unnecessary-value-param): TableGen's signature.
LogicalResult
ResultAccuracyAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                           APFloat atol, APFloat rtol, int64_t ulps,
                           ResultAccuracyModeAttr mode) {
  if (atol.isNegative() || rtol.isNegative() || ulps < 0)
    return emitError() << "a tolerance cannot be negative";
  bool hasTolerance = !atol.isZero() || !rtol.isZero() || ulps;
  if (hasTolerance != (mode.getValue() == ResultAccuracyMode::TOLERANCE))
    return emitError() << "the mode TOLERANCE, and no other, takes tolerances";
  return success();
}
// NOLINTEND(performance-unnecessary-value-param)

LogicalResult
DotAlgorithmAttr::verify(function_ref<InFlightDiagnostic()> emitError, Type lhs,
                         Type rhs, Type sum, int64_t lhsCount, int64_t rhsCount,
                         int64_t steps, bool isImprecise) {
  auto isByte = [](Type type) { return type.isFloat(8); };
  auto isKnown = [&] {
    if (isByte(lhs) && isByte(rhs))
      return sum.isF32() && steps == 1;
    if (lhs != rhs || isImprecise)
      return false;
    if (steps == 1)
      return lhs.isTF32()
                 ? sum.isF32()
                 : isa<FloatType>(lhs) &&
                       (sum == lhs || (lhs.isFloat(16) && sum.isF32()));
    return sum.isF32() &&
           ((lhs.isTF32() && steps == 3) ||
            (lhs.isBF16() && llvm::is_contained({3, 6, 9}, steps)));
  };
  if (lhsCount != 1 || rhsCount != 1 || !isKnown())
    return emitError() << "no hardware is known to have this dot algorithm";
  return success();
}

static Attribute parseBounds(AsmParser &parser, Delimiter delimiter) {
  Ints bounds;
  if (parser.parseCommaSeparatedList(delimiter, [&]() -> ParseResult {
        bounds.push_back(ShapedType::kDynamic);
        return failure(parser.parseOptionalQuestion() &&
                       parser.parseInteger(bounds.back()));
      }))
    return {};
  return TypeExtensionsAttr::get(parser.getContext(), bounds);
}

Attribute TypeExtensionsAttr::parse(AsmParser &parser, Type) {
  return parseBounds(parser, Delimiter::LessGreater);
}

void TypeExtensionsAttr::print(AsmPrinter &printer) const {
  printer << '<';
  llvm::interleaveComma(getBounds(), printer, [&](int64_t bound) {
    printer << (ShapedType::isDynamic(bound) ? "?" : std::to_string(bound));
  });
  printer << '>';
}

Attribute ConvDimensionNumbersAttr::parse(AsmParser &parser, Type) {
  if (parser.parseLess())
    return {};
  if (parser.parseOptionalKeyword("raw")) {
    ConvDimensionNumbersAttr numbers;
    if (parseLayouts(parser, numbers) || parser.parseGreater())
      return {};
    return numbers;
  }
  sluice::Layout input, kernel, output;
  if (parseFields(parser, {{"input_batch_dimension", &input.batch},
                           {"input_feature_dimension", &input.feature},
                           {"input_spatial_dimensions", &input.spatial},
                           {"kernel_input_feature_dimension", &kernel.feature},
                           {"kernel_output_feature_dimension", &kernel.batch},
                           {"kernel_spatial_dimensions", &kernel.spatial},
                           {"output_batch_dimension", &output.batch},
                           {"output_feature_dimension", &output.feature},
                           {"output_spatial_dimensions", &output.spatial}}))
    return {};
  return get(parser.getContext(), input.batch, input.feature, input.spatial,
             kernel.feature, kernel.batch, kernel.spatial, output.batch,
             output.feature, output.spatial);
}

void ConvDimensionNumbersAttr::print(AsmPrinter &printer) const {
  printer << '<';
  printLayouts(printer, nullptr, *this);
  printer << '>';
}

Attribute StablehloDialect::parseAttribute(DialectAsmParser &parser,
                                           Type type) const {
  StringRef mnemonic;
  Attribute attribute;
  if (generatedAttributeParser(parser, &mnemonic, type, attribute).has_value())
    return attribute;
  if (mnemonic != "type_extensions") {
    parser.emitError(parser.getNameLoc(), "unknown stablehlo attribute '")
        << mnemonic << "'";
    return {};
  }
  if (parser.parseLess() || parser.parseKeyword("bounds") ||
      parser.parseEqual())
    return {};
  attribute = parseBounds(parser, Delimiter::Square);
  return attribute && !parser.parseGreater() ? attribute : Attribute();
}

void StablehloDialect::printAttribute(Attribute attribute,
                                      DialectAsmPrinter &printer) const {
  (void)generatedAttributePrinter(attribute, printer);
}
