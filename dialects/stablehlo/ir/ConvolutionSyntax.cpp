//===- ConvolutionSyntax.cpp - The syntax of layouts and windows ----------===//

#include "dialects/stablehlo/ir/Syntax.h"

#include "utils/shape/Shape.h"

#include <map>

using namespace mlir;
using namespace mlir::stablehlo;

using Delimiter = AsmParser::Delimiter;

namespace {
/// One operand's part of the layouts: the axes of its two letters, and those of
/// its numbers.
struct ParsedLayout {
  int64_t first = -1, second = -1;
  SmallVector<int64_t> spatial;
};
} // namespace

/// Parses `[b, 0, 1, f]`, where `first` and `second` are the letters.
static ParseResult parseLayout(AsmParser &parser, StringRef first,
                               StringRef second, ParsedLayout &layout) {
  SMLoc loc = parser.getCurrentLocation();
  std::map<int64_t, int64_t> spatial;
  int64_t count = 0;
  bool isValid = true;
  if (parser.parseCommaSeparatedList(Delimiter::Square, [&]() -> ParseResult {
        int64_t axis = count++, number = 0;
        StringRef letter;
        if (succeeded(parser.parseOptionalQuestion()))
          return success();
        if (succeeded(parser.parseOptionalKeyword(&letter))) {
          int64_t &slot = letter == first ? layout.first : layout.second;
          isValid &= (letter == first || letter == second) && slot < 0;
          slot = axis;
          return success();
        }
        if (parser.parseInteger(number))
          return failure();
        isValid &= spatial.emplace(number, axis).second;
        return success();
      }))
    return failure();
  for (auto [number, axis] : spatial) {
    isValid &= number == int64_t(layout.spatial.size());
    layout.spatial.push_back(axis);
  }
  if (!isValid || layout.first < 0 || layout.second < 0)
    return parser.emitError(loc, "expected each of ")
           << first << ", " << second << " and the numbers from 0 once";
  return success();
}

ParseResult stablehlo::parseLayouts(AsmParser &parser,
                                    ConvDimensionNumbersAttr &numbers) {
  ParsedLayout input, kernel, output;
  if (parseLayout(parser, "b", "f", input) || parser.parseKeyword("x") ||
      parseLayout(parser, "i", "o", kernel) || parser.parseArrow() ||
      parseLayout(parser, "b", "f", output))
    return failure();
  numbers = ConvDimensionNumbersAttr::get(
      parser.getContext(), input.first, input.second, input.spatial,
      kernel.first, kernel.second, kernel.spatial, output.first, output.second,
      output.spatial);
  return success();
}

static void printLayout(AsmPrinter &printer, StringRef letters, int64_t first,
                        int64_t second, ArrayRef<int64_t> spatial) {
  SmallVector<std::string> names(spatial.size() + 2, "?");
  auto setName = [&](uint64_t axis, const std::string &name) {
    // An attribute that no op has verified may name any axis.
    if (axis > uint64_t(sluice::kMaxRank))
      return;
    names.resize(std::max<size_t>(names.size(), axis + 1), "?");
    names[axis] = name;
  };
  setName(first, letters.take_front().str());
  setName(second, letters.take_back().str());
  for (auto [number, axis] : llvm::enumerate(spatial))
    setName(axis, std::to_string(number));
  printer << '[' << llvm::join(names, ", ") << ']';
}

void stablehlo::printLayouts(AsmPrinter &printer, Operation *,
                             ConvDimensionNumbersAttr numbers) {
  printLayout(printer, "bf", numbers.getInputBatchDimension(),
              numbers.getInputFeatureDimension(),
              numbers.getInputSpatialDimensions());
  printer << 'x';
  printLayout(printer, "io", numbers.getKernelInputFeatureDimension(),
              numbers.getKernelOutputFeatureDimension(),
              numbers.getKernelSpatialDimensions());
  printer << "->";
  printLayout(printer, "bf", numbers.getOutputBatchDimension(),
              numbers.getOutputFeatureDimension(),
              numbers.getOutputSpatialDimensions());
}

static ParseResult parsePadding(OpAsmParser &parser,
                                DenseIntElementsAttr &padding) {
  SmallVector<int64_t> values;
  if (parser.parseCommaSeparatedList(Delimiter::Square, [&]() -> ParseResult {
        SMLoc loc = parser.getCurrentLocation();
        size_t before = values.size();
        if (parseDims(parser, values))
          return failure();
        if (values.size() != before + 2)
          return parser.emitError(loc, "expected a low and a high padding");
        return success();
      }))
    return failure();
  padding = DenseIntElementsAttr::get(
      RankedTensorType::get({int64_t(values.size() / 2), 2},
                            parser.getBuilder().getI64Type()),
      values);
  return success();
}

static ParseResult parseFlags(OpAsmParser &parser, DenseBoolArrayAttr &flags) {
  SmallVector<bool> values;
  if (parser.parseCommaSeparatedList(Delimiter::Square, [&] {
        int64_t value = 0;
        ParseResult parsed = parser.parseInteger(value);
        values.push_back(value != 0);
        return parsed;
      }))
    return failure();
  flags = parser.getBuilder().getDenseBoolArrayAttr(values);
  return success();
}

ParseResult stablehlo::parseWindow(OpAsmParser &parser,
                                   DenseI64ArrayAttr &strides,
                                   DenseIntElementsAttr &padding,
                                   DenseI64ArrayAttr &lhsDilation,
                                   DenseI64ArrayAttr &rhsDilation,
                                   DenseBoolArrayAttr &reversal) {
  StringRef key;
  for (SMLoc loc = parser.getCurrentLocation();
       succeeded(parser.parseOptionalKeyword(&key));
       loc = parser.getCurrentLocation()) {
    auto *array = llvm::StringSwitch<DenseI64ArrayAttr *>(key)
                      .Case("stride", &strides)
                      .Case("lhs_dilate", &lhsDilation)
                      .Case("rhs_dilate", &rhsDilation)
                      .Default(nullptr);
    if (parser.parseEqual())
      return failure();
    if (array && !*array) {
      SmallVector<int64_t> values;
      if (parseDims(parser, values))
        return failure();
      *array = parser.getBuilder().getDenseI64ArrayAttr(values);
    } else if (key == "pad" && !padding) {
      if (parsePadding(parser, padding))
        return failure();
    } else if (key == "reverse" && !reversal) {
      if (parseFlags(parser, reversal))
        return failure();
    } else {
      return parser.emitError(loc, "unknown or repeated window field '")
             << key << "'";
    }
    if (parser.parseOptionalComma())
      break;
  }
  return success();
}

void stablehlo::printWindow(OpAsmPrinter &printer, Operation *,
                            DenseI64ArrayAttr strides,
                            DenseIntElementsAttr padding,
                            DenseI64ArrayAttr lhsDilation,
                            DenseI64ArrayAttr rhsDilation,
                            DenseBoolArrayAttr reversal) {
  llvm::ListSeparator comma;
  auto printArray = [&](StringRef key, auto array) {
    if (!array)
      return;
    printer << StringRef(comma) << key << " = ";
    array.print(printer);
  };
  printArray("stride", strides);
  if (padding) {
    auto values = llvm::to_vector(padding.getValues<int64_t>());
    printer << StringRef(comma) << "pad = [";
    llvm::interleaveComma(llvm::seq(values.size() / 2), printer, [&](size_t i) {
      printDims(printer, ArrayRef(values).slice(2 * i, 2));
    });
    printer << ']';
  }
  printArray("lhs_dilate", lhsDilation);
  printArray("rhs_dilate", rhsDilation);
  printArray("reverse", reversal);
}
