package dev.sinter.function.xml;

import dev.sinter.SinterException;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.io.IOException;
import java.io.StringReader;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** One worker's parser. It opens no file or address that a document names, and bounds what entities expand to. */
final class XmlParser {
    private static final int MAX_DEPTH = 200;
    private static final int MAX_EXPANDED_CHARACTERS = 100_000;

    /** The most heap that a document's nodes and XPath's copy of them take for a byte of its text. */
    private static final int NODE_BYTES_PER_BYTE = 48;

    private final DocumentBuilder builder;
    private int longest;

    /** @param takesDoctype whether a document may have a DOCTYPE, of which only the internal entities count */
    XmlParser(boolean takesDoctype) {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
        factory.setCoalescing(!takesDoctype);
        factory.setIgnoringComments(!takesDoctype);
        try {
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", !takesDoctype);
            factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
            factory.setFeature("http://apache.org/xml/features/dom/defer-node-expansion", false);
            factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
            factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
            // Without this, the parser keeps every name that it has met in any document.
            factory.setFeature("jdk.xml.resetSymbolTable", true);
            factory.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "");
            factory.setAttribute("jdk.xml.maxElementDepth", Integer.toString(MAX_DEPTH));
            factory.setAttribute("jdk.xml.totalEntitySizeLimit", Integer.toString(MAX_EXPANDED_CHARACTERS));
            builder = factory.newDocumentBuilder();
        } catch (ParserConfigurationException e) {
            throw SinterException.from(e);
        }
        // The default handler prints each error.
        builder.setErrorHandler(new DefaultHandler());
    }

    /** The document's nodes count against the query of {@code holder}. */
    Document parse(Value text, Value holder) throws SAXException {
        if (text.length > longest) {
            ValueLimits.checkScratch((long) text.length * NODE_BYTES_PER_BYTE);
            longest = holder.scratch(longest, text.length, NODE_BYTES_PER_BYTE);
        }
        holder.spend(Math.max(text.length, 1 << 12));
        try {
            return builder.parse(new InputSource(new StringReader(text.string())));
        } catch (IOException e) {
            throw new SAXException(e);
        } catch (SAXException e) {
            String message = String.valueOf(e.getMessage());
            if (message.startsWith("JAXP0001")) {
                throw new SinterException("54000", "An XML document is past a limit: " + message, e);
            }
            throw e;
        }
    }
}
