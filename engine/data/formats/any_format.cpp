// A file's first bytes tell its format, since its name may be anything.
#include "engine/data/formats/bytes.hpp"
#include "engine/data/formats/workbook.hpp"
#include "engine/data/formats/xes.hpp"
#include "engine/model/problem.hpp"

namespace takt {
namespace {

void read_workbook(std::string_view bytes, const std::string& source, WorkbookTable& table) {
    Archive archive(bytes, source);
    if (!read_xlsx(archive, table) && !read_ods(archive, table))
        refuse_unknown_kind(source);
}

} // namespace

DataSheet read_sheet(const std::filesystem::path& file, std::string_view wanted, std::string_view sheet_name) {
    const std::string source = file.filename().string();
    std::string bytes = read_data_bytes(file);
    switch (format_of(bytes)) {
    case DataFormat::workbook: {
        WorkbookTable table(source, sheet_name, wanted);
        read_workbook(bytes, source, table);
        return table.finish();
    }
    case DataFormat::old_workbook:
        throw InputError(source +
                         " is an old Office file, or has a password. Save it as .xlsx, .ods or CSV, without one.");
    case DataFormat::xml: return parse_xes(bytes, source);
    case DataFormat::text: break;
    }
    return parse_sheet(decoded_text(std::move(bytes), source), source, wanted);
}

std::vector<std::string> read_sheet_names(const std::filesystem::path& file) {
    const std::string source = file.filename().string();
    WorkbookTable table(source, std::nullopt);
    if (format_of(read_data_bytes(file, 4)) == DataFormat::workbook)
        read_workbook(read_data_bytes(file), source, table);
    return table.sheet_names();
}

} // namespace takt
