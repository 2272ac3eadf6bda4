#include "engine/data/formats/archive.hpp"

#include "engine/data/formats/bytes.hpp"
#include "engine/model/problem.hpp"

#include <fmt/format.h>
#include <zip.h>

namespace takt {

Archive::Archive(std::string_view bytes, std::string source) : source_(std::move(source)), zip_(nullptr, zip_discard) {
    zip_source_t* buffer = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    zip_.reset(zip_open_from_source(buffer, ZIP_RDONLY, nullptr));
    if (!zip_) {
        zip_source_free(buffer);
        refuse_damaged("its list of contents is missing");
    }
    std::uintmax_t room = largest_data_file;
    zip_stat_t part;
    for (zip_uint64_t n = 0; zip_stat_index(zip_.get(), n, 0, &part) == 0; ++n, room -= part.size)
        if (part.size > room)
            refuse_unpacked_size(source_);
}

bool Archive::has(const std::string& part) const {
    return zip_name_locate(zip_.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
}

void Archive::read(const std::string& part, XmlListener& listener) {
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen(zip_.get(), part.c_str(), ZIP_FL_NOCASE),
                                                                 zip_fclose);
    zip_stat_t stated;
    if (!file || zip_stat(zip_.get(), part.c_str(), ZIP_FL_NOCASE, &stated) != 0)
        refuse_damaged("a part cannot be opened");
    unpacked_ += stated.size;
    if (unpacked_ > largest_data_file)
        refuse_unpacked_size(source_);
    // Asking for a byte more than is stated shows whether that is true, and has the checksum tested.
    std::string document(stated.size, '\0');
    char beyond = 0;
    if (zip_fread(file.get(), document.data(), document.size()) != std::ssize(document) ||
        zip_fread(file.get(), &beyond, 1) != 0)
        refuse_damaged("a part does not unpack as it should");
    read_xml(document, source_, listener);
}

void Archive::refuse_damaged(std::string_view cause) const {
    throw InputError(fmt::format("{} is damaged or cut short: {}.", source_, cause));
}

} // namespace takt
