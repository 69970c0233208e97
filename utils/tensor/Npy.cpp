//===- Npy.cpp - NumPy's file format --------------------------------------===//

#include "utils/tensor/Npy.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "utils/tensor/Strided.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;
using namespace mlir::sluice;

static constexpr StringLiteral kMagic = "\x93NUMPY";

/// NumPy's code for each numeric DType, without the byte order.
static constexpr StringLiteral kTypeCodes[] = {"b1", "i1", "i2", "i4", "i8",
                                               "u1", "u2", "u4", "u8", "f2",
                                               "V2", "f4", "f8", "c8", "c16"};

namespace {
struct Header {
  bool isBigEndian;
  StringRef typeCode;
  bool isColumnMajor;
  Dims dims;
};
} // namespace

/// The text after `key` in the header, which is a Python dictionary.
static StringRef findValue(StringRef text, StringRef key) {
  return text.split(key).second.split(':').second.ltrim();
}

/// Takes the header off the front of `bytes`.
static std::optional<Header> consumeHeader(StringRef &bytes) {
  if (!bytes.consume_front(kMagic) || bytes.size() < 6)
    return std::nullopt;
  bool isShort = bytes.front() == 1;
  size_t length = isShort ? llvm::support::endian::read16le(bytes.data() + 2)
                          : llvm::support::endian::read32le(bytes.data() + 2);
  bytes = bytes.drop_front(isShort ? 4 : 6);
  StringRef text = bytes.take_front(length);
  bytes = bytes.substr(length);

  StringRef type = findValue(text, "descr"), shape = findValue(text, "shape");
  if (text.size() != length || type.size() < 2 || !shape.consume_front("("))
    return std::nullopt;
  Header header{type[1] == '>',
                type.drop_front(2).split(type[0]).first,
                findValue(text, "fortran_order").starts_with("True"),
                {}};
  while (!(shape = shape.ltrim(", ")).starts_with(")")) {
    int64_t size;
    if (shape.consumeInteger(10, size) || size < 0 ||
        header.dims.size() == kMaxRank)
      return std::nullopt;
    header.dims.push_back(size);
  }
  return header;
}

/// Reverses the bytes of each `width` bytes.
static Tensor swapBytes(const Tensor &bytes, int64_t width) {
  kernels::View view =
      kernels::View::of({bytes.getNumElements() / width, width});
  return *kernels::readView(std::nullopt, bytes,
                            view.slice(1, width - 1, width, -1));
}

/// Decodes strings of `size` bytes each, which end in zeros.
static FailureOr<Tensor> decodeStrings(Location loc, const char *data,
                                       size_t size, bool isUnicode,
                                       ArrayRef<int64_t> dims) {
  FailureOr<Tensor> result = Tensor::allocate(loc, DType::String, Shape(dims));
  if (failed(result))
    return failure();
  for (int64_t index = 0; index < result->getNumElements(); ++index) {
    ArrayRef<char> raw(data + index * size, size);
    std::string text;
    if (!isUnicode)
      text.assign(raw.begin(), raw.end());
    else if (!llvm::convertUTF32ToUTF8String(raw, text))
      return emitError(loc, "a string is not valid Unicode");
    result->getMutableData<StringRef>()[index] =
        StringAttr::get(loc.getContext(), StringRef(text).rtrim('\0'));
  }
  return result;
}

FailureOr<Tensor> sluice::readNpy(StringRef path, MLIRContext *context,
                                  bool *isMapped) {
  Location loc = FileLineColLoc::get(context, path, 0, 0);
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false);
  if (!file)
    return emitError(loc, "cannot read the file: ")
           << file.getError().message();
  std::shared_ptr<llvm::MemoryBuffer> buffer = std::move(*file);
  StringRef data = buffer->getBuffer();
  std::optional<Header> header = consumeHeader(data);
  if (!header)
    return emitError(loc, "this is not a .npy file");

  StringRef code = header->typeCode;
  auto dtype = DType(llvm::find(kTypeCodes, code) - kTypeCodes);
  bool isUnicode = code.starts_with("U");
  int32_t length;
  if ((dtype == DType::String && !isUnicode && !code.starts_with("S")) ||
      code.drop_front().getAsInteger(10, length) || length < 0)
    return emitError(loc, "NumPy's type '") << code << "' is not supported";
  int64_t size = isUnicode ? 4 * int64_t(length) : length;
  if (failed(AllocationLimit::check(loc, dtype, header->dims)))
    return failure();
  int64_t numBytes = multiplyDims(multiplyDims(header->dims), size);
  if (numBytes != int64_t(data.size()))
    return emitError(loc, "the file has ")
           << data.size() << " bytes of data, which does not fit its shape "
           << Shape(header->dims);

  if (isMapped)
    *isMapped = !header->isBigEndian && !header->isColumnMajor &&
                dtype != DType::String;
  Tensor bytes = Tensor::wrap(DType::U8, numBytes, data.data(), buffer);
  if (header->isBigEndian && numBytes != 0 && code.front() != 'S')
    bytes = swapBytes(bytes, isUnicode          ? 4
                             : isComplex(dtype) ? size / 2
                                                : size);
  if (dtype == DType::Bool &&
      llvm::any_of(bytes.getValues<uint8_t>(), [](uint8_t b) { return b > 1; }))
    return emitError(loc, "a boolean is neither 0 nor 1");
  Dims dims = header->dims;
  if (header->isColumnMajor)
    std::reverse(dims.begin(), dims.end());
  FailureOr<Tensor> tensor =
      dtype == DType::String
          ? decodeStrings(loc, bytes.getBytes(), size, isUnicode, dims)
          : Tensor::wrap(dtype, dims, bytes.getBytes(),
                         std::make_shared<Tensor>(bytes));
  if (failed(tensor) || !header->isColumnMajor)
    return tensor;
  kernels::View view = kernels::View::of(dims);
  view.dims = header->dims;
  std::reverse(view.strides.begin(), view.strides.end());
  return kernels::readView(loc, *tensor, view);
}

void sluice::writeNpy(const Tensor &tensor, raw_ostream &os) {
  bool isString = tensor.getDType() == DType::String;
  size_t length = 1;
  if (isString)
    for (StringRef text : tensor.getValues<StringRef>())
      length = std::max(length, text.size());

  std::string header = "{'descr': '<";
  header += isString ? "S" + std::to_string(length)
                     : kTypeCodes[size_t(tensor.getDType())].str();
  header += "', 'fortran_order': False, 'shape': (";
  for (int64_t dim : tensor.getDims())
    header += std::to_string(dim) + ",";
  header += ")}";
  // The data starts at a multiple of 64 bytes, after a line break.
  size_t prefix = kMagic.size() + 4;
  header.resize(llvm::alignTo(prefix + header.size() + 1, 64) - prefix - 1,
                ' ');
  os << kMagic << '\1' << '\0';
  llvm::support::endian::write<uint16_t>(os, header.size() + 1,
                                         llvm::endianness::little);
  os << header << '\n';

  if (!isString) {
    os.write(tensor.getBytes(), tensor.getNumBytes());
    return;
  }
  for (StringRef text : tensor.getValues<StringRef>())
    (os << text).write_zeros(length - text.size());
}
