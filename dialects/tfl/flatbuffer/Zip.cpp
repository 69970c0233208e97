//===- Zip.cpp - The archive at the end of a .tflite file -----------------===//

#include "dialects/tfl/flatbuffer/Zip.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Endian.h"

using namespace mlir;
using namespace mlir::TFL;
using namespace llvm::support::endian;

// The record that ends an archive, and where its fields lie.
constexpr StringLiteral kEndSignature = "PK\5\6";
constexpr size_t kEndDirectorySize = 12, kEndDirectoryOffset = 16,
                 kEndCommentLength = 20, kEndSize = 22;

// The same for an entry of its central directory.
constexpr StringLiteral kEntrySignature = "PK\1\2";
constexpr size_t kEntryNameLength = 28, kEntryExtraLength = 30,
                 kEntryCommentLength = 32, kEntryFileOffset = 42,
                 kEntrySize = 46;

/// Calls `visit` with the place of each field of the archive at the end of
/// `file` that holds an offset from the start of the file, if there is such an
/// archive. Returns where its directory lies.
static std::optional<size_t>
forEachZipOffset(StringRef file, function_ref<void(size_t)> visit) {
  constexpr size_t maxComment = UINT16_MAX;
  size_t tail = file.size() - std::min(file.size(), kEndSize + maxComment);
  size_t end = file.drop_front(tail).rfind(kEndSignature);
  if (end == StringRef::npos || (end += tail) + kEndSize > file.size() ||
      end + kEndSize + read16le(file.data() + end + kEndCommentLength) !=
          file.size())
    return std::nullopt;
  size_t directorySize = read32le(file.data() + end + kEndDirectorySize);
  if (directorySize > end)
    return std::nullopt;
  size_t directory = end - directorySize;
  for (size_t entry = directory; entry < end;) {
    const char *fields = file.data() + entry;
    if (entry + kEntrySize > end ||
        !file.substr(entry).starts_with(kEntrySignature))
      return std::nullopt;
    visit(entry + kEntryFileOffset);
    entry += kEntrySize + read16le(fields + kEntryNameLength) +
             read16le(fields + kEntryExtraLength) +
             read16le(fields + kEntryCommentLength);
  }
  visit(end + kEndDirectoryOffset);
  return directory;
}

std::string TFL::moveZip(StringRef zip, int64_t distance) {
  std::string moved = zip.str();
  forEachZipOffset(zip, [&](size_t field) {
    write32le(&moved[field], read32le(&moved[field]) + distance);
  });
  return moved;
}

std::string TFL::extractAppendedZip(StringRef file) {
  uint32_t first = UINT32_MAX, last = 0;
  std::optional<size_t> directory = forEachZipOffset(file, [&](size_t field) {
    last = read32le(file.data() + field);
    first = std::min(first, last);
  });
  // Offsets count from the start of the file or of the archive. The last one
  // visited is the directory's own.
  if (!directory || last - first > *directory)
    return "";
  return moveZip(file.drop_front(*directory - (last - first)), -int64_t(first));
}
