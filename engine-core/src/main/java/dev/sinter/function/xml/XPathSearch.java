package dev.sinter.function.xml;

import dev.sinter.SinterException;
import dev.sinter.function.text.Utf8;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpression;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathFactoryConfigurationException;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** One path, for one worker. */
final class XPathSearch {
    /** A string, or a name and the parenthesis that may follow it. */
    private static final Pattern TOKEN = Pattern.compile("'[^']*+'|\"[^\"]*+\"|([A-Za-z_][\\w.-]*+)(\\s*+\\()?");

    /** The words that XPath 1.0 has before a parenthesis. The JDK adds XSLT's, of which one reads system properties. */
    private static final Set<String> CALLS = Set.of(("and or div mod text node comment processing-instruction"
                    + " last position count id local-name namespace-uri name string concat starts-with contains"
                    + " substring-before substring-after substring string-length normalize-space translate"
                    + " boolean not true false lang number sum floor ceiling round")
            .split(" ", -1));

    private final XmlParser parser = new XmlParser(true);
    private final String path;
    private final XPathExpression compiled;

    XPathSearch(String path) {
        this.path = path;
        this.compiled = compile(path);
    }

    static XPathExpression compile(String path) {
        ValueLimits.checkSyntax("An XPath", path);
        for (Matcher token = TOKEN.matcher(path); token.find(); ) {
            if (token.group(2) != null && !CALLS.contains(token.group(1))) {
                throw new SinterException("22023", "XPath 1.0 has no function " + Utf8.excerpt(token.group(1)));
            }
        }
        try {
            XPathFactory factory = XPathFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            return factory.newXPath().compile(path);
        } catch (XPathFactoryConfigurationException e) {
            throw SinterException.from(e);
        } catch (XPathExpressionException | RuntimeException e) {
            throw invalid(path, e);
        }
    }

    void evaluate(Value xml, DataType result, Value out) {
        Document document;
        try {
            document = parser.parse(xml, out);
        } catch (SAXException e) {
            throw new SinterException("2200M", Utf8.excerpt(xml.string()) + " is not XML: " + e.getMessage(), e);
        }
        if (result == AtomicType.STRING) {
            String text = (String) find(document, XPathConstants.STRING);
            ValueLimits.checkValue(text.length());
            out.setString(text);
        } else if (result == AtomicType.BOOLEAN) {
            out.setBoolean((Boolean) find(document, XPathConstants.BOOLEAN));
        } else if (result.isNumeric()) {
            number((Double) find(document, XPathConstants.NUMBER), result, out);
        } else {
            list((NodeList) find(document, XPathConstants.NODESET), result, out);
        }
    }

    private Object find(Document document, QName kind) {
        try {
            return compiled.evaluate(document, kind);
        } catch (XPathExpressionException | RuntimeException e) {
            throw invalid(path, e);
        }
    }

    /** As in Spark, a number that does not fit is narrowed as Java does it. */
    private static void number(double number, DataType result, Value out) {
        switch (result.kind()) {
            case SHORT -> out.setLong((short) number);
            case INT -> out.setLong((int) number);
            case LONG -> out.setLong((long) number);
            case FLOAT -> out.setDouble((float) number);
            default -> out.setDouble(number);
        }
    }

    private static void list(NodeList nodes, DataType result, Value out) {
        ArrayVector array = (ArrayVector) out.ownVector(result);
        Value element = new Value();
        for (int i = 0; i < nodes.getLength(); i++) {
            String text = nodes.item(i).getNodeValue();
            array.elements.append(text == null ? element.setNull() : element.setString(text));
        }
        array.appendArray(0);
        out.setNested(array, 0);
    }

    private static SinterException invalid(String path, Exception failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        return new SinterException(
                "22023", "Cannot use the XPath " + Utf8.excerpt(path) + ": " + cause.getMessage(), failure);
    }
}
