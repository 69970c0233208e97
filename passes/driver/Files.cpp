//===- Files.cpp - Reads and writes a tool's files ------------------------===//

#include "passes/driver/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

#include <csignal>
#include <fcntl.h>

using namespace mlir;
namespace fs = llvm::sys::fs;

LogicalResult sluice::reportFileError(StringRef path, const Twine &message) {
  llvm::WithColor::error(llvm::errs(), path) << message << '\n';
  return failure();
}

std::unique_ptr<llvm::MemoryBuffer> sluice::readFile(StringRef path) {
  std::string extension = llvm::sys::path::extension(path).lower();
  if (llvm::is_contained({".keras", ".h5", ".hdf5"}, extension)) {
    (void)reportFileError(
        path, "a Keras file needs Python to become a graph; export it with "
              "keras.models.load_model(FILE).export(FOLDER), and pass FOLDER");
    return nullptr;
  }
  auto file = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (file)
    return std::move(*file);
  (void)reportFileError(path,
                        "cannot read the file: " + file.getError().message());
  return nullptr;
}

static LogicalResult reportWriteError(StringRef path, std::error_code error) {
  return sluice::reportFileError(path,
                                 "cannot write the file: " + error.message());
}

namespace {
/// A new file, which gets its blocks at once if a writer announces its size.
/// That makes writing and renaming a large model twice as fast.
class NewFileStream : public llvm::raw_fd_ostream {
public:
  explicit NewFileStream(int file)
      : raw_fd_ostream(file, /*shouldClose=*/false) {}

  void reserveExtraSpace(uint64_t size) override {
    // If there is no room, the writes will say so.
    (void)fallocate(get_fd(), FALLOC_FL_KEEP_SIZE, tell(), size);
  }
};
} // namespace

static LogicalResult fill(llvm::raw_fd_ostream &os, StringRef path,
                          function_ref<LogicalResult(raw_ostream &)> write) {
  // A limit on the size of files is then an error like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  if (!os.is_displayed())
    os.SetBufferSize(256 << 10);
  LogicalResult written = write(os);
  os.flush();
  std::error_code error = os.error();
  os.clear_error();
  return error ? reportWriteError(path, error) : written;
}

LogicalResult
sluice::writeFile(StringRef path,
                  function_ref<LogicalResult(raw_ostream &)> write) {
  if (path == "-")
    return fill(llvm::outs(), "<stdout>", write);

  // A device or a pipe has no contents to protect, and must not be replaced.
  fs::file_status status;
  bool exists = !fs::status(path, status);
  if (exists && !fs::is_regular_file(status)) {
    std::error_code error;
    llvm::raw_fd_ostream os(path, error);
    return error ? reportWriteError(path, error) : fill(os, path, write);
  }

  // A link stays a link, and the file keeps its permissions.
  SmallString<128> target(path);
  if (exists) {
    std::error_code error = fs::access(path, fs::AccessMode::Write);
    if (error || (error = fs::real_path(path, target)))
      return reportWriteError(path, error);
  }
  SmallString<128> model = llvm::sys::path::parent_path(target);
  llvm::sys::path::append(model, ".sluice-%%%%%%%%");
  llvm::Expected<fs::TempFile> temporary = fs::TempFile::create(model);
  if (!temporary)
    return reportWriteError(path, errorToErrorCode(temporary.takeError()));
  if (exists)
    (void)fs::setPermissions(temporary->FD, status.permissions());

  NewFileStream os(temporary->FD);
  if (failed(fill(os, path, write))) {
    consumeError(temporary->discard());
    return failure();
  }
  if (llvm::Error error = temporary->keep(target))
    return reportWriteError(path, errorToErrorCode(std::move(error)));
  return success();
}
