#pragma once

#include "engine/data/formats/xml.hpp"

#include <memory>
#include <string>

struct zip;

namespace takt {

/// A zip file of XML parts, as a workbook is. It throws InputError, at once if it would unpack past the limit.
class Archive {
public:
    /// The bytes must outlive it. `source` is the file's name, for messages.
    Archive(std::string_view bytes, std::string source);

    bool has(const std::string& part) const;
    void read(const std::string& part, XmlListener& listener);
    const std::string& source() const { return source_; }
    [[noreturn]] void refuse_damaged(std::string_view cause) const;

private:
    std::string source_;
    std::unique_ptr<zip, void (*)(zip*)> zip_;
    /// A part can be asked for again and again.
    std::size_t unpacked_ = 0;
};

} // namespace takt
