#include "ui/data/replay.hpp"

#include "engine/edit/layout.hpp"
#include "engine/edit/names.hpp"
#include "engine/expression/syntax.hpp"
#include "engine/import/import.hpp"
#include "engine/import/paths.hpp"
#include "ui/data/arrivals_dialog.hpp"
#include "ui/data/form_parts.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace takt::ui {
namespace {

/// The file can change or vanish at any time, so whatever reads it may fail.
void reporting_errors(MainWindow& window, const std::function<void()>& read) {
    try {
        read();
    } catch (const InputError& error) {
        window.show_error("The file cannot be used", qt(error.what()));
    }
}

ArrivalsDialog& preview_arrivals(MainWindow& window, const std::filesystem::path& file, std::optional<Table> columns,
                                 const QString& accept_text, const std::function<void(const ArrivalsDialog&)>& accept) {
    auto* dialog = new ArrivalsDialog(file, std::move(columns), window.document().model().unit, accept_text, &window);
    QObject::connect(dialog, &QDialog::accepted, &window,
                     [&window, dialog, accept] { reporting_errors(window, [&] { accept(*dialog); }); });
    dialog->open();
    return *dialog;
}

/// Whatever made the generator's arrivals gives way to the file or its rates.
void supply(Model& model, const std::string& generator, const ArrivalsDialog& dialog) {
    Block* block = model.block(generator);
    if (!block)
        return;
    for (const std::string_view key : {"interval", "rate", "file", "columns"})
        block->fields.set(key, {});
    if (!dialog.rates()) {
        replay_file(model, generator, dialog.file(), dialog.columns());
        return;
    }
    model.schedules.push_back(dialog.rates()->schedule(fresh_name(names_in(model), "arrivals_per_hour")));
    block->fields.set("rate", spelled(model.schedules.back().name) + " / 1 h");
    if (model.run.end.empty())
        model.run.end = "1 d";
}

void add_supplied_generator(Model& model, const std::string& name, Position at, const ArrivalsDialog& dialog) {
    model.layout[name] = free_position(model, BlockKind::generator, at);
    model.blocks.push_back({name, BlockKind::generator});
    // The end that a blank model starts with would cut a longer file short.
    if (model.blocks.size() == 1)
        model.run.end.clear();
    supply(model, name, dialog);
}

} // namespace

void add_generator_from(MainWindow& window, const std::filesystem::path& file, Position at) {
    preview_arrivals(window, file, {}, "Add generator", [&window, at](const ArrivalsDialog& dialog) {
        const std::string name = fresh_name(names_in(window.document().model()), dialog.file().stem().string());
        const std::size_t before = window.document().model().blocks.size();
        window.document().edit("Add generator", [&](Model& model) { add_supplied_generator(model, name, at, dialog); });
        window.canvas().reveal({name});
        if (window.document().model().blocks.size() > before + 1)
            window.canvas().fit();
    });
}

ArrivalsDialog& feed_generator_from(MainWindow& window, const std::filesystem::path& file,
                                    const std::string& generator) {
    const Model& model = window.document().model();
    const Table& fields = model.block(generator)->fields;
    const bool same_file = file == model.folder / fields["file"].text;
    return preview_arrivals(window, file, same_file ? std::optional(fields["columns"].table) : std::nullopt, "Apply",
                            [&window, generator](const ArrivalsDialog& dialog) {
                                window.document().edit("Read arrivals from a file",
                                                       [&](Model& edited) { supply(edited, generator, dialog); });
                            });
}

void import_into(MainWindow& window, const std::filesystem::path& file) {
    reporting_errors(window, [&] {
        if (is_job_shop(file)) {
            Imported shop = import_job_shop(file);
            if (window.open_unsaved(std::move(shop.model)) && !shop.warnings.empty())
                window.show_message(qt(shop.warnings.front()));
            return;
        }
        preview_arrivals(window, file, {}, "Import", [&window](const ArrivalsDialog& dialog) {
            Model model = model_for_log(dialog.file());
            supply(model, model.blocks.front().name, dialog);
            window.open_unsaved(std::move(model));
        });
    });
}

QWidget* make_data_file_editor(MainWindow& window, const std::string& generator) {
    auto* editor = new QWidget;
    QLabel* name = plain_label();
    name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* buttons = new QHBoxLayout;
    auto* column = new QVBoxLayout(editor);
    column->setContentsMargins({});
    column->addWidget(name);
    column->addLayout(buttons);
    const auto add_button = [&](const QString& text, const std::function<void()>& act) {
        auto* button = new QPushButton(text);
        buttons->addWidget(button);
        QObject::connect(button, &QPushButton::clicked, editor, act);
        return button;
    };
    Document& document = window.document();
    const auto path = [&document, generator] {
        const Block* block = document.model().block(generator);
        return block ? block->fields["file"].text : "";
    };
    add_button("Choose…", [&window, generator] {
        ask_for_data_file(&window, "Arrivals from a file", window.document().model().folder,
                          [&window, generator](const auto& file) { feed_generator_from(window, file, generator); });
    });
    QPushButton* columns = add_button("Columns…", [&window, generator, path] {
        feed_generator_from(window, window.document().model().folder / path(), generator);
    });
    QPushButton* remove = add_button("Remove", [&document, generator] {
        document.edit("Remove data file", [&](Model& model) {
            for (const std::string_view key : {"file", "columns"})
                model.block(generator)->fields.set(key, {});
        });
    });
    set_look(*remove, "link");
    buttons->addStretch();
    const auto follow = [=] {
        const std::filesystem::path file = path();
        name->setText(file.empty() ? "A CSV file with a row for each arrival." : qt(file.filename().string()));
        name->setToolTip(plain_tooltip(qt(file.string())));
        set_look(*name, file.empty() ? "small" : "strong");
        for (QPushButton* button : {columns, remove})
            button->setVisible(!file.empty());
    };
    QObject::connect(&document, &Document::changed, editor, follow);
    follow();
    return editor;
}

} // namespace takt::ui
