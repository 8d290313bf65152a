#include "app/cli/junit.h"

#include "core/replay/turns.h"

#include <QXmlStreamWriter>

#include <algorithm>

namespace sightglass {
namespace {

/// XML has no way to write a control character, or these two.
QString xmlText(std::string_view text)
{
    return QString::fromStdString(harmlessInTerminal(text)).remove(QChar(0xFFFE)).remove(QChar(0xFFFF));
}

void writeSuite(QXmlStreamWriter &xml, const JUnitSuite &suite)
{
    using enum JUnitCase::Verdict;
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", xmlText(suite.name));
    xml.writeAttribute("tests", QString::number(suite.cases.size()));
    xml.writeAttribute("failures",
                       QString::number(std::ranges::count(suite.cases, Failed, &JUnitCase::verdict)));
    xml.writeAttribute("errors",
                       QString::number(std::ranges::count(suite.cases, Error, &JUnitCase::verdict)));
    for (const JUnitCase &each : suite.cases) {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", xmlText(suite.name));
        xml.writeAttribute("name", xmlText(each.name));
        if (each.seconds)
            xml.writeAttribute("time", QString::number(*each.seconds, 'f', 3));
        if (each.verdict != Passed) {
            xml.writeStartElement(each.verdict == Failed ? "failure" : "error");
            xml.writeAttribute("message", xmlText(each.message));
            xml.writeCharacters(xmlText(each.details));
            xml.writeEndElement();
        } else if (!each.details.empty()) {
            xml.writeTextElement("system-out", xmlText(each.details));
        }
        xml.writeEndElement();
    }
    xml.writeEndElement();
}

} // namespace

std::string junitXml(const std::string &name, const std::vector<JUnitSuite> &suites)
{
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    xml.writeAttribute("name", xmlText(name));
    for (const JUnitSuite &suite : suites)
        writeSuite(xml, suite);
    xml.writeEndDocument();
    return bytes.toStdString();
}

} // namespace sightglass
