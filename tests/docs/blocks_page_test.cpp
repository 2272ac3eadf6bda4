#include "engine/model/kinds.hpp"
#include "tests/support/test.hpp"

#include <QFile>
#include <fmt/format.h>

#include <algorithm>

using namespace takt;

/// docs/blocks.md follows from the blocks' descriptions. `TAKT_UPDATE=1 test-docs BlocksPageTest` writes it anew.
class BlocksPageTest : public QObject {
    Q_OBJECT

    static std::string row_of(const Field& field) {
        std::string help(field.help);
        for (const Choice& choice : field.choices)
            help += choice.value.empty() ? fmt::format(" Empty: {}.", choice.label)
                                         : fmt::format(" `{}`: {}.", choice.value, choice.label);
        const std::string label = field.section.empty() || field.section == field.label
                                      ? std::string(field.label)
                                      : fmt::format("{} > {}", field.section, field.label);
        return fmt::format("| {} | `{}` | {} | {} |\n", label, field.key,
                           field.fallback.empty() ? "" : fmt::format("`{}`", field.fallback), help);
    }

    static std::string page() {
        constexpr std::string_view heading =
            "| In the inspector | In the file | Default | Meaning |\n|---|---|---|---|\n";
        const auto is_shared = [](const Field& field) {
            return field.key == "routing" || field.key == "set" || field.key == "place" || field.key == "notes" ||
                   field.key == "cost.stay" || (field.key == "cost.each" && field.label == "Cost per entity");
        };
        std::string text =
            "<!-- Written by `TAKT_UPDATE=1 build/bin/test-docs BlocksPageTest` from engine/blocks. -->\n"
            "# Blocks\n\n"
            "An entity moves only when the next block takes it. Until then it stays where it is, and nothing is "
            "ever dropped.\nEvery number may be an [expression](expressions.md). [Time and ties](time.md) has "
            "the rules of moving, and\n[Statistics](statistics.md) what each block reports.\n";
        for (const Kind& kind : kinds()) {
            text += fmt::format("\n## {}\n\n`{}`. {}\n", kind.label, kind.key, kind.help);
            if (!std::ranges::all_of(kind.fields, is_shared))
                text += fmt::format("\n{}", heading);
            for (const Field& field : kind.fields)
                text += is_shared(field) ? "" : row_of(field);
        }
        std::vector<std::string_view> unrouted;
        for (const Kind& kind : kinds())
            if (!kind.field("routing"))
                unrouted.push_back(kind.key);
        text += fmt::format("\n## Every block\n\nOnly `{}` have no `routing`.\n\n{}", fmt::join(unrouted, "` and `"),
                            heading);
        for (const Field& field : describe(BlockKind::delay).fields)
            text += is_shared(field) ? row_of(field) : "";
        return text;
    }

private Q_SLOTS:
    void the_page_is_current() {
        QFile file(TAKT_SOURCE_DIR "/docs/blocks.md");
        if (qEnvironmentVariableIsSet("TAKT_UPDATE")) {
            QVERIFY(file.open(QFile::WriteOnly));
            file.write(page().c_str());
            file.close();
        }
        QVERIFY(file.open(QFile::ReadOnly));
        QVERIFY2(file.readAll().toStdString() == page(), "Run: TAKT_UPDATE=1 build/bin/test-docs BlocksPageTest");
    }
};

TAKT_TEST(BlocksPageTest)
#include "blocks_page_test.moc"
