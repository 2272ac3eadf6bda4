#pragma once

#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace takt {

/// A file could not be written. The message names it and the cause. Exit status 1.
class OutputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Replaces a file wholly or not at all: the text goes to a temporary file, which `commit` moves into place once it
/// is on the disk. The old file's owner, group and permissions stay, and so does a symbolic link to it. Everything
/// throws OutputError.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view text);
    void write_all(const auto&... texts) { (write(texts), ...); }
    /// Gets everything onto the disk, so that several files can be made safe before any is replaced.
    void finish();
    void commit();

private:
    void flush();
    /// Tries hidden names beside the target until `create`, a system call, finds one free.
    void name_temporary(const std::function<bool(const char*)>& create);
    [[noreturn]] void fail(int error) const;

    std::filesystem::path shown_;
    std::filesystem::path target_;
    /// Empty while the file has no name.
    std::filesystem::path temporary_;
    int descriptor_ = -1;
    std::string buffer_;
};

/// By which this process can name a file that it has open.
std::string path_of_descriptor(int descriptor);

void write_file(const std::filesystem::path& path, std::string_view text);

/// Throws InputError, also if the file is longer than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);
std::string read_standard_input(std::size_t most_bytes);

} // namespace takt
