#include "ui/data/replay.hpp"

#include "engine/edit/layout.hpp"
#include "engine/edit/names.hpp"
#include "engine/import/gpss/gpss.hpp"
#include "engine/import/paths.hpp"
#include "ui/data/arrivals_dialog.hpp"
#include "ui/data/form_parts.hpp"
#include "ui/data/gpss_import.hpp"
#include "ui/data/linked_tables.hpp"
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
    QObject::connect(dialog, &QDialog::accepted, &window, [&window, dialog, accept] {
        if (dialog->generalized())
            window.open_unsaved(*dialog->generalized());
        else
            reporting_errors(window, [&] { accept(*dialog); });
    });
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
    if (dialog.time_table())
        follow_rates(model, generator, *dialog.time_table());
    else
        replay_file(model, generator, dialog.file(), dialog.columns());
}

/// Shifts have nothing to do with a generator, wherever their file is dropped. Returns whether these are shifts.
bool take_shifts(MainWindow& window, const ArrivalsDialog& dialog) {
    if (!dialog.time_table() || !dialog.time_table()->is_staff)
        return false;
    std::string resource;
    window.document().edit("Add shifts", [&](Model& model) { resource = add_staff(model, *dialog.time_table()); });
    window.show_message(
        QString("The resource %1 works these shifts. Choose it under a block's Resources.").arg(qt(resource)));
    return true;
}

void open_shop(MainWindow& window, const std::filesystem::path& file, const std::string& shop = {}) {
    try {
        window.open_unsaved(import_job_shop(file, shop).model);
    } catch (const OpenQuestions& open) {
        const Question& which = open.questions.front();
        auto* dialog = new QDialog(&window);
        dialog->setWindowTitle("Import a shop");
        auto* shops = new QComboBox;
        shops->setObjectName("shop");
        shops->setMinimumWidth(340);
        for (const auto& [number, meaning] : which.answers)
            shops->addItem(qt(number) + ": " + qt(meaning), qt(number));
        auto* column = new QVBoxLayout(dialog);
        column->addWidget(plain_label(qt(open.source), "title"));
        column->addLayout(captioned(qt(which.text), shops));
        add_dialog_buttons(*dialog, *column, "Import")->setEnabled(true);
        QObject::connect(dialog, &QDialog::accepted, &window, [&window, file, shops] {
            reporting_errors(window, [&] { open_shop(window, file, shops->currentData().toString().toStdString()); });
        });
        dialog->open();
    }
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
        if (take_shifts(window, dialog))
            return;
        const std::string name = fresh_name(names_in(window.document().model()), dialog.file().stem().string());
        const std::size_t before = window.document().model().blocks.size();
        window.document().edit("Add generator", [&](Model& model) { add_supplied_generator(model, name, at, dialog); });
        window.canvas().reveal({window.document().flat_name(name)});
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
                                if (take_shifts(window, dialog))
                                    return;
                                window.document().edit("Read arrivals from a file",
                                                       [&](Model& edited) { supply(edited, generator, dialog); });
                            });
}

void import_into(MainWindow& window, const std::filesystem::path& file) {
    reporting_errors(window, [&] {
        if (is_gpss_program(file))
            return import_program(window, file);
        if (is_job_shop(file))
            return open_shop(window, file);
        if (has_routings(file))
            return offer_shop(window, file);
        preview_arrivals(window, file, {}, "Import", [&window](const ArrivalsDialog& dialog) {
            if (dialog.time_table())
                return void(window.open_unsaved(model_for_time_table(dialog.file(), *dialog.time_table())));
            Model model = model_for_log(dialog.file());
            supply(model, model.blocks.front().name, dialog);
            window.open_unsaved(std::move(model));
        }).expect_whole_model();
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
        name->setText(file.empty() ? "A CSV file or a workbook of arrivals." : qt(file.filename().string()));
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
