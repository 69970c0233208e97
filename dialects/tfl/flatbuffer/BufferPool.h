//===- BufferPool.h - The buffers of a .tflite file -------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_FLATBUFFER_BUFFERPOOL_H
#define SLUICE_DIALECTS_TFL_FLATBUFFER_BUFFERPOOL_H

#include "dialects/tfl/flatbuffer/Schema.h"
#include "utils/tensor/Tensor.h"

namespace mlir::TFL {

/// The distinct buffers of a file that is being written. Their bytes never
/// enter the FlatBuffer builder: they follow it in the file.
class BufferPool {
public:
  /// The number of a buffer that holds `bytes`.
  uint32_t add(const sluice::Tensor &bytes);
  /// The same for metadata, which runtimes read only from within the
  /// FlatBuffer. All tensors must have been added.
  uint32_t addMetadata(StringRef bytes);

  /// Whether 32-bit offsets can reach all buffers, after `headerBytes`.
  bool fitsInline(size_t headerBytes) const;

  /// Writes a table for each buffer, whose place is left open.
  Offset<flatbuffers::Vector<Offset<schema::Buffer>>>
  writeTables(FlatBufferBuilder &builder, bool useOffsets) const;

  /// Fills the places in, and writes the finished `builder`, the buffers and
  /// the archive `zip`.
  void writeFile(FlatBufferBuilder &builder, bool useOffsets, StringRef zip,
                 raw_ostream &os) const;

private:
  /// Buffer 0 is empty, and stands for all tensors without data.
  std::vector<sluice::Tensor> buffers{sluice::Tensor()};
  SmallVector<StringRef> metadata;
  DenseMap<std::pair<size_t, uint64_t>, uint32_t> byPrefix, byContents;
  size_t totalBytes = 0;
};

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_FLATBUFFER_BUFFERPOOL_H
