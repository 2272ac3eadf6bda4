#include "ui/application/application.hpp"

#include "engine/edit/layout.hpp"
#include "engine/io/model_file.hpp"
#include "ui/animation/animation.hpp"
#include "ui/animation/animation_dialog.hpp"
#include "ui/canvas/image.hpp"
#include "ui/data/install.hpp"
#include "ui/floor/floor_sheet.hpp"
#include "ui/floor/install.hpp"
#include "ui/publishing/report.hpp"
#include "ui/results/install.hpp"
#include "ui/watching/install.hpp"
#include "ui/watching/watched_run.hpp"
#include "ui/window/model_files.hpp"

#include <QAction>
#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>
#include <QScreen>

#include <clocale>
#include <iostream>
#include <span>

namespace takt::ui {
namespace {

MainWindow& show_new_window() {
    MainWindow& window = *make_window().release();
    window.setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(&window, &MainWindow::new_window_requested, [] { show_new_window(); });
    window.screen()->availableSize().height() > window.height() + 40 ? window.show() : window.showMaximized();
    return window;
}

int fail(int status, const std::string& message) {
    std::cerr << "takt: " << message << '\n';
    return status;
}

/// What to write in place of opening a window. Each path may be empty.
struct Exports {
    QString image;
    QString animation;
    QString report;
    bool is_of_the_floor = false;
    /// The animation's times, as they were written.
    QString from;
    QString to;
};

int export_only(const QString& model_path, const Exports& exports) {
    try {
        Model model = load_model(model_path.toStdString());
        place_unplaced(model);
        if (exports.is_of_the_floor || !exports.report.isEmpty())
            if (const Backdrop picture(model); !picture.fault().isEmpty())
                std::cerr << "takt: warning: " << picture.fault().toStdString() << " The floor is drawn without it.\n";
        if (!exports.image.isEmpty() && exports.is_of_the_floor)
            export_floor(model, {}, exports.image);
        else if (!exports.image.isEmpty())
            export_image(Diagram(model), {}, exports.image);
        if (!exports.animation.isEmpty())
            export_animation(
                model, compile_or_throw(model),
                {exports.is_of_the_floor, time_written(exports.from, model), time_written(exports.to, model)},
                exports.animation);
        const QString& report_path = exports.report;
        if (report_path.isEmpty())
            return 0;
        check_report_path(report_path, model);
        Crew crew;
        if (const std::optional<Findings> findings = work_out_findings(crew, model, reportable_studies(model)))
            write_report(*findings, QFileInfo(model_path).fileName(), report_path);
        return 0;
    } catch (const RunFault& fault) {
        return fail(3, fault.what());
    } catch (const InputError& error) {
        return fail(2, error.what());
    } catch (const OutputError& error) {
        return fail(1, error.what());
    }
}

} // namespace

std::unique_ptr<MainWindow> make_window() {
    auto window = std::make_unique<MainWindow>();
    install_watching(*window);
    install_results(*window);
    install_floor(*window);
    install_animation(*window);
    install_data_tools(*window);
    return window;
}

int run_application(int argc, char** argv) {
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "Builds, runs and shows discrete-event simulations. takt-cli runs them without a window.");
    parser.addPositionalArgument("MODEL", "A .takt file to open.", "[MODEL]");
    const QCommandLineOption help({"h", "help"}, "Shows this help.");
    const QCommandLineOption play("play", "Plays the model at once.");
    const QCommandLineOption image("export-image", "Writes the diagram as PNG or SVG, and exits.", "FILE");
    const QCommandLineOption report("report", "Runs the model and its studies, writes a PDF or HTML report, and exits.",
                                    "FILE");
    const QCommandLineOption floor("floor", "Shows or exports the floor in place of the diagram.");
    const QCommandLineOption animation("export-animation",
                                       "Writes a stretch of the run as a GIF of 10 seconds, and exits.", "FILE");
    const QCommandLineOption from("from", "The time at which the animation starts.", "TIME", "0");
    const QCommandLineOption to("to", "The time at which it ends.", "TIME");
    parser.addOptions({help, play, floor, image, animation, from, to, report});
    const QCommandLineOption version = parser.addVersionOption();

    // The arguments come first, since only a window needs a display.
    QStringList arguments;
    for (const char* argument : std::span(argv, argc))
        arguments << QString::fromLocal8Bit(argument);
    if (!parser.parse(arguments))
        return fail(2, parser.errorText().toStdString() + " See takt --help.");
    const bool exports = parser.isSet(image) || parser.isSet(animation) || parser.isSet(report);
    if (parser.isSet(help) || parser.isSet(version) || exports)
        qputenv("QT_QPA_PLATFORM", "offscreen");

    const QApplication application(argc, argv);
    QApplication::setApplicationName("takt");
    QApplication::setApplicationVersion(TAKT_VERSION);
    QApplication::setDesktopFileName("takt");
    // Numbers have a decimal point everywhere, as in the model's expressions.
    std::setlocale(LC_NUMERIC, "C");
    QLocale::setDefault(QLocale::c());
    if (parser.isSet(help))
        parser.showHelp();
    if (parser.isSet(version))
        parser.showVersion();

    const QStringList models = parser.positionalArguments();
    if (models.size() != 1 && (exports || parser.isSet(play)))
        return fail(2, "--play, --export-image and --report need one model. See takt --help.");
    if (parser.values(image).contains("") || parser.values(report).contains(""))
        return fail(2, "--export-image and --report need the name of a file. See takt --help.");
    if (parser.isSet(animation) ? parser.value(animation).isEmpty() || !parser.isSet(to)
                                : parser.isSet(from) || parser.isSet(to))
        return fail(2, "--export-animation needs the name of a file and --to, and only it takes --from and --to. See "
                       "takt --help.");
    if (exports)
        return export_only(models[0], {parser.value(image), parser.value(animation), parser.value(report),
                                       parser.isSet(floor), parser.value(from), parser.value(to)});

    MainWindow& window = show_new_window();
    const bool is_open = !models.isEmpty() && window.open(models[0]);
    if (parser.isSet(floor))
        window.show_view(MainWindow::View::floor);
    if (is_open && parser.isSet(play))
        window.findChild<QAction*>("play")->trigger();
    for (const QString& further : models.mid(1))
        show_new_window().open(further);
    window.files().offer_recovery();
    return QApplication::exec();
}

} // namespace takt::ui
