#pragma once

#include <cstdint>
#include <string_view>

namespace takt {

/// The start of an element. All names are without their prefixes.
struct XmlTag {
    /// The value of an attribute; empty if there is none.
    std::string_view operator[](std::string_view attribute) const;

    std::string_view name;
    /// The root has 1.
    int depth;
    /// Names and values in turn, up to a null.
    const char** attributes;
    std::uint32_t line;
};

/// Is told of a document's parts as they come, so that no tree has to be kept.
class XmlListener {
public:
    virtual ~XmlListener() = default;
    virtual void start(const XmlTag& tag) = 0;
    virtual void end(std::string_view /*name*/, int /*depth*/) {}
    virtual void text(std::string_view /*piece*/) {}
};

/// Throws InputError, also for a document that defines entities. Nothing outside it is ever read.
void read_xml(std::string_view document, std::string_view source, XmlListener& listener);

} // namespace takt
