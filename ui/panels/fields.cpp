#include "ui/panels/fields.hpp"

#include "engine/edit/literals.hpp"
#include "engine/run/preview.hpp"
#include "ui/panels/line_field.hpp"
#include "ui/panels/parameter_button.hpp"
#include "ui/panels/plots.hpp"
#include "ui/panels/whole_expression.hpp"
#include "ui/style/text.hpp"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPointer>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTimer>
#include <QVBoxLayout>
#include <QWheelEvent>

#include <cmath>

namespace takt::ui {
namespace {

constexpr int typing_pause_ms = 450;
constexpr std::size_t preview_draws = 20'000;

QString undo_label_of(const Field& field) {
    return "Change " + qt(field.label.empty() ? field.key : field.label).toLower();
}

/// Tells one spell of typing from the next, so that each is one step of undo.
QString fresh_merge_key() {
    static quint64 count = 0;
    return QString::number(++count);
}

/// Scrolling through the inspector must not change what the pointer passes over.
class ChoiceBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// The parts of an expression's row that show what it means.
class ExpressionRow : public QObject {
public:
    ExpressionRow(Form& form, const Field& field, Binding binding, std::function<std::string()> owner)
        : QObject(&form), form_(form), field_(field), binding_(std::move(binding)), owner_(std::move(owner)),
          row_(form.add_row(std::string(field.key), qt(field.label), qt(field.help), line_)) {
        line_->complete_from(form.model());
        line_->setPlaceholderText(qt(field.fallback));
        row_.below->addWidget(shape_);
        row_.below->addWidget(figures_);
        figures_->setMinimumWidth(1);
        offer_whole_expression(form, row_, binding_, undo_label_of(field));
        add_buttons();

        pause_.setSingleShot(true);
        pause_.setInterval(typing_pause_ms);
        connect(line_, &QLineEdit::textEdited, &pause_, qOverload<>(&QTimer::start));
        connect(&pause_, &QTimer::timeout, this, &ExpressionRow::commit_if_valid);
        connect(line_, &QLineEdit::editingFinished, this, [this] {
            if (line_->isModified())
                commit(typed());
            merge_key_ = fresh_merge_key();
        });
        form.follow([this] { refresh(); });
    }

    const Form::Row& row() const { return row_; }

private:
    bool is_duration() const { return field_.type == FieldType::duration; }
    std::string typed() const { return line_->text().trimmed().toStdString(); }

    void add_buttons() {
        if (is_duration() && form_.hooks().fit_to_data) {
            fit_ = link_button("Fit to data…", form_, [this] {
                form_.hooks().fit_to_data([row = QPointer(this)](const std::string& expression) {
                    if (row)
                        row->commit(expression);
                });
            });
            fit_->setFocusPolicy(Qt::NoFocus);
            fit_->setToolTip("Take a distribution from measured times (Ctrl+M)");
            line_->QWidget::addAction({}, Qt::CTRL | Qt::Key_M, fit_, &QPushButton::click)
                ->setShortcutContext(Qt::WidgetShortcut);
            row_.beside_label->addWidget(fit_);
        }
        const Binding effective_text{[this](const Model&) { return effective(); }, binding_.set};
        to_parameter_ = new ParameterButton(form_, *line_, effective_text,
                                            [this] { return owner_() + ' ' + std::string(field_.key); });
        to_parameter_->setObjectName("parameter:" + qt(field_.key));
        row_.beside_label->addWidget(to_parameter_);
    }

    void commit(const std::string& text) {
        pause_.stop();
        line_->setModified(false);
        form_.edit(undo_label_of(field_), [&](Model& model) { binding_.set(model, text); }, merge_key_);
        form_.show_problems();
    }

    void commit_if_valid() {
        if (!line_->isModified() || typed().empty())
            return;
        if (const Preview seen = preview(form_.model(), typed(), is_duration(), 1);
            seen.form != Preview::Form::invalid) {
            commit(typed());
        } else {
            row_.problem->setText(sentence(seen.error));
            set_look(*row_.problem, "error");
            row_.problem->show();
        }
    }

    /// What stands in the field, or else its default.
    std::string effective() const { return typed().empty() ? std::string(field_.fallback) : typed(); }

    void refresh() {
        const Model& model = form_.model();
        if (const std::string text = binding_.get(model); text != typed())
            line_->show_value(qt(text));
        if (auto inputs = std::tuple(effective(), model.unit, model.parameters); inputs != previewed_) {
            previewed_ = std::move(inputs);
            show_preview(effective().empty() ? Preview{} : preview(model, effective(), is_duration(), preview_draws));
        }
    }

    void show_preview(Preview seen) {
        const std::vector<Literal> literals = literals_in(effective(), form_.model().unit);
        const QString time_unit = qt(symbol(form_.model().unit));
        const QString unit = is_duration()           ? time_unit
                             : field_.key == "rate"  ? "per " + time_unit
                             : field_.key == "speed" ? "m/" + time_unit
                                                     : QString();
        const bool is_worked_out =
            seen.form == Preview::Form::constant && std::isfinite(seen.mean) && qt(effective()).toDouble() != seen.mean;
        const bool has_unit = std::ranges::any_of(literals, &Literal::has_unit);
        line_->set_suffix(is_worked_out ? ("= " + brief_number(seen.mean) + ' ' + unit).trimmed()
                          : has_unit    ? QString()
                                        : unit);
        to_parameter_->setVisible(!literals.empty());

        const bool is_random = seen.form == Preview::Form::random && !seen.draws.empty();
        shape_->setVisible(is_random);
        figures_->setVisible(is_random);
        if (fit_)
            fit_->setVisible(is_random || field_.key == "time" || field_.key == "interval");
        if (!is_random)
            return;
        std::ranges::sort(seen.draws);
        shape_->set_curve(density_curve(seen.draws, seen.family == "uniform"));
        const std::size_t tail = seen.draws.size() / 20;
        figures_->setText(QString("mean %1 · 90 % between %2 and %3")
                              .arg(brief_number(seen.mean), brief_number(seen.draws[tail]),
                                   brief_number(seen.draws[seen.draws.size() - 1 - tail])));
    }

    Form& form_;
    Field field_;
    Binding binding_;
    std::function<std::string()> owner_;
    LineField* line_ = new LineField;
    Form::Row row_;
    Sparkline* shape_ = new Sparkline(field_.section.empty() ? 56 : 32);
    QLabel* figures_ = plain_label({}, "small");
    ParameterButton* to_parameter_ = nullptr;
    QPushButton* fit_ = nullptr;
    QTimer pause_;
    QString merge_key_ = fresh_merge_key();
    std::optional<std::tuple<std::string, TimeUnit, Table>> previewed_;
};

} // namespace

void finish_typing() {
    const QPointer field = QApplication::focusWidget();
    const auto* box = qobject_cast<QComboBox*>(field);
    if (const QLineEdit* line = box ? box->lineEdit() : qobject_cast<QLineEdit*>(field); line && line->isModified()) {
        field->clearFocus();
        if (field && field->isVisible())
            field->setFocus();
    }
}

LineField* bound_line(Form& form, const QString& undo_label, const Binding& binding) {
    auto* line = new LineField;
    form.follow([&form, line, binding] { line->show_value(qt(binding.get(form.model()))); });
    QObject::connect(line, &QLineEdit::editingFinished, &form, [&form, line, binding, undo_label] {
        if (!line->isModified())
            return;
        line->setModified(false);
        form.edit(undo_label, [&](Model& model) { binding.set(model, line->text().trimmed().toStdString()); });
        form.refresh();
    });
    return line;
}

Form::Row add_line(Form& form, const Field& field, const Binding& binding) {
    return form.add_row(std::string(field.key), qt(field.label), qt(field.help),
                        bound_line(form, undo_label_of(field), binding));
}

Form::Row add_expression(Form& form, const Field& field, const Binding& binding, std::function<std::string()> owner) {
    return (new ExpressionRow(form, field, binding, std::move(owner)))->row();
}

Form::Row add_choice(Form& form, const Field& field, const Binding& binding) {
    auto* box = new ChoiceBox;
    box->setFocusPolicy(Qt::StrongFocus);
    box->setItemDelegate(new QStyledItemDelegate(box));
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMaxVisibleItems(16);
    for (const Choice& choice : field.choices)
        box->addItem(qt(choice.label), qt(choice.value));
    form.follow([&form, box, binding, fallback = field.fallback] {
        const std::string value = binding.get(form.model());
        box->setCurrentIndex(box->findData(qt(value.empty() ? fallback : value)));
    });
    QObject::connect(box, &QComboBox::activated, &form, [&form, box, binding, label = undo_label_of(field)] {
        form.edit(label, [&](Model& model) { binding.set(model, box->currentData().toString().toStdString()); });
    });
    return form.add_row(std::string(field.key), qt(field.label), qt(field.help), box);
}

Form::Row add_paragraph(Form& form, const Field& field, const Binding& binding) {
    auto* text = new QPlainTextEdit;
    text->setTabChangesFocus(true);
    text->setFixedHeight(130);
    form.follow([&form, text, binding] {
        const QSignalBlocker quiet(text);
        if (const QString value = qt(binding.get(form.model())); value != text->toPlainText())
            text->setPlainText(value);
    });
    QObject::connect(
        text, &QPlainTextEdit::textChanged, &form,
        [&form, text, binding, label = undo_label_of(field), key = fresh_merge_key()] {
            if (text->document()->isModified())
                form.edit(label, [&](Model& model) { binding.set(model, text->toPlainText().toStdString()); }, key);
        });
    return form.add_row(std::string(field.key), qt(field.label), qt(field.help), text);
}

QPushButton* link_button(const QString& text, Form& form, std::function<void()> act) {
    auto* button = new QPushButton(text);
    button->setProperty("look", "link");
    button->setCursor(Qt::PointingHandCursor);
    button->setFocusPolicy(Qt::TabFocus);
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    QObject::connect(button, &QPushButton::clicked, &form, [&form, act = std::move(act)] {
        if (!form.is_retired())
            act();
    });
    return button;
}

} // namespace takt::ui
