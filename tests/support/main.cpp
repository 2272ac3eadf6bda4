// test-NAME [CLASS [QtTest's arguments]]: runs one registered class, or all of them.
#include "tests/support/test.hpp"

#include <QTemporaryDir>

#include <clocale>

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using Application = QApplication;
#else
using Application = QCoreApplication;
#endif

#ifdef __SANITIZE_THREAD__
/// Debian's Qt is built without TSan, which therefore cannot see that QtTest joins its watchdog before deleting it.
extern "C" const char* __tsan_default_suppressions() {
    return "called_from_lib:libQt6Test.so.6\nrace:QWaitCondition::~QWaitCondition\n";
}
#endif

int main(int argc, char** argv) {
    // Settings, recent files and autosaves of the tests stay out of the user's home.
    const QTemporaryDir home;
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"})
        qputenv(folder, home.path().toLocal8Bit());
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const Application application(argc, argv);
    std::setlocale(LC_NUMERIC, "C");

    QStringList arguments = Application::arguments();
    const std::string wanted = arguments.size() > 1 ? arguments.takeAt(1).toStdString() : "";
    // Qt's own crash handler starts a debugger again and again once a second class has run.
    arguments.insert(1, "-nocrashhandler");
    // Among hundreds of tests that pass, the one that fails would be lost.
    if (wanted.empty())
        arguments.insert(1, "-silent");
    int ran = 0;
    int failed = 0;
    for (const auto& [name, make] : takt::test::registry()) {
        if (wanted.empty() || name == wanted) {
            failed += QTest::qExec(make().get(), arguments);
            ++ran;
        }
    }
    return ran == 0 || failed > 0 ? 1 : 0;
}
