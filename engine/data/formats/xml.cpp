#include "engine/data/formats/xml.hpp"

#include "engine/model/problem.hpp"

#include <expat.h>
#include <fmt/format.h>

#include <memory>

namespace takt {
namespace {

std::string_view without_prefix(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

class XmlParser {
public:
    XmlParser(std::string_view source, XmlListener& listener) : source_(source), listener_(listener) {
        if (!parser_)
            throw std::bad_alloc();
        XML_SetUserData(parser_.get(), this);
        XML_SetElementHandler(parser_.get(), relay<&XmlParser::start>, relay<&XmlParser::end>);
        XML_SetCharacterDataHandler(parser_.get(), relay<&XmlParser::text>);
        XML_SetEntityDeclHandler(parser_.get(), [](void* self, auto...) { relay<&XmlParser::entity>(self); });
    }

    void read(std::string_view document) {
        constexpr std::size_t piece_size = 1 << 20;
        constexpr std::size_t longest_tag = 16 << 20;
        std::size_t fed = 0;
        do {
            const std::string_view piece = document.substr(fed, piece_size);
            fed += piece.size();
            const auto status =
                XML_Parse(parser_.get(), piece.data(), static_cast<int>(piece.size()), fed == document.size());
            if (failure_)
                std::rethrow_exception(failure_);
            if (status != XML_STATUS_OK)
                refuse(fmt::format("the XML is damaged ({})", XML_ErrorString(XML_GetErrorCode(parser_.get()))));
            if (heard_)
                heard_at_ = fed;
            heard_ = false;
            if (fed - heard_at_ > longest_tag)
                refuse("a tag is longer than the limit of 16 MB");
        } while (fed < document.size());
    }

private:
    /// No exception may pass through expat.
    template <auto handle, class... Arguments>
    static void relay(void* data, Arguments... arguments) {
        auto& self = *static_cast<XmlParser*>(data);
        self.heard_ = true;
        try {
            if (!self.failure_)
                (self.*handle)(arguments...);
        } catch (...) {
            self.failure_ = std::current_exception();
            XML_StopParser(self.parser_.get(), XML_FALSE);
        }
    }

    void start(const char* name, const char** attributes) {
        if (++depth_ > 200)
            refuse("the XML is nested deeper than the limit of 200");
        listener_.start({without_prefix(name), depth_, attributes, line()});
    }
    void end(const char* name) { listener_.end(without_prefix(name), depth_--); }
    void text(const char* piece, int size) { listener_.text({piece, static_cast<std::size_t>(size)}); }
    void entity() const { refuse("it defines XML entities, which Takt does not follow"); }

    std::uint32_t line() const { return XML_GetCurrentLineNumber(parser_.get()); }
    [[noreturn]] void refuse(std::string_view cause) const {
        throw InputError(fmt::format("{}, line {}: {}.", source_, line(), cause));
    }

    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate(nullptr), XML_ParserFree};
    std::string_view source_;
    XmlListener& listener_;
    int depth_ = 0;
    /// Whether the present piece has ended any tag or text, and how much had been fed when one last did.
    bool heard_ = false;
    std::size_t heard_at_ = 0;
    std::exception_ptr failure_;
};

} // namespace

std::string_view XmlTag::operator[](std::string_view attribute) const {
    for (const char** pair = attributes; *pair; pair += 2)
        if (without_prefix(pair[0]) == attribute)
            return pair[1];
    return {};
}

void read_xml(std::string_view document, std::string_view source, XmlListener& listener) {
    XmlParser(source, listener).read(document);
}

} // namespace takt
