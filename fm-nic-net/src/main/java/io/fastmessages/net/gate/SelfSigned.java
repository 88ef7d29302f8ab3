package io.fastmessages.net.gate;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.hierynomus.asn1.ASN1InputStream;
import com.hierynomus.asn1.ASN1OutputStream;
import com.hierynomus.asn1.ASN1Parser;
import com.hierynomus.asn1.ASN1Serializer;
import com.hierynomus.asn1.encodingrules.ASN1Decoder;
import com.hierynomus.asn1.encodingrules.ASN1Encoder;
import com.hierynomus.asn1.encodingrules.der.DERDecoder;
import com.hierynomus.asn1.encodingrules.der.DEREncoder;
import com.hierynomus.asn1.types.ASN1Encoding;
import com.hierynomus.asn1.types.ASN1Object;
import com.hierynomus.asn1.types.ASN1Tag;
import com.hierynomus.asn1.types.ASN1TagClass;
import com.hierynomus.asn1.types.constructed.ASN1Sequence;
import com.hierynomus.asn1.types.constructed.ASN1Set;
import com.hierynomus.asn1.types.primitive.ASN1Integer;
import com.hierynomus.asn1.types.primitive.ASN1ObjectIdentifier;
import com.hierynomus.asn1.types.string.ASN1BitString;
import com.hierynomus.asn1.types.string.ASN1OctetString;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.Signature;
import java.util.List;
import java.util.Set;

/** Lays out a job's certificate (RFC 5280, section 4.1), which the JDK has no API to build. */
final class SelfSigned {
  private static final TextTag UTF8_STRING = new TextTag(12);
  private static final TextTag UTC_TIME = new TextTag(23);
  private static final TextTag GENERALIZED_TIME = new TextTag(24);
  private static final String ECDSA_WITH_SHA256 = "1.2.840.10045.4.3.2";
  private static final String COMMON_NAME = "2.5.4.3";
  private static final String EPOCH = "700101000000Z";

  /** What RFC 5280 prescribes for a certificate that does not expire. */
  private static final String NEVER = "99991231235959Z";

  /** A type that is encoded as a string of bytes, and that the library has no class for. */
  private static final class TextTag extends ASN1Tag<ASN1OctetString> {
    TextTag(int number) {
      super(ASN1TagClass.UNIVERSAL, number, ASN1Encoding.PRIMITIVE);
    }

    ASN1OctetString of(String text) {
      return new ASN1OctetString(this, text.getBytes(US_ASCII));
    }

    @Override
    public ASN1Parser<ASN1OctetString> newParser(ASN1Decoder decoder) {
      return new ASN1OctetString.Parser(decoder);
    }

    @Override
    public ASN1Serializer<ASN1OctetString> newSerializer(ASN1Encoder encoder) {
      return new ASN1OctetString.Serializer(encoder);
    }
  }

  private SelfSigned() {}

  /** Returns the DER encoding of a certificate that is valid whatever a host's clock says. */
  static byte[] certificate(KeyPair pair) throws GeneralSecurityException, IOException {
    var serialNumber = new ASN1Integer(1);
    var algorithm = sequence(new ASN1ObjectIdentifier(ECDSA_WITH_SHA256));
    var part = sequence(new ASN1ObjectIdentifier(COMMON_NAME), UTF8_STRING.of("Fast Messages job"));
    var name = sequence(new ASN1Set(Set.of(part)));
    var validity = sequence(UTC_TIME.of(EPOCH), GENERALIZED_TIME.of(NEVER));
    ASN1Sequence key =
        new ASN1InputStream(new DERDecoder(), pair.getPublic().getEncoded()).readObject();
    var signed = sequence(serialNumber, algorithm, name, validity, name, key);

    Signature signer = Signature.getInstance("SHA256withECDSA");
    signer.initSign(pair.getPrivate());
    signer.update(encode(signed));
    return encode(sequence(signed, algorithm, new ASN1BitString(signer.sign(), 0)));
  }

  private static ASN1Sequence sequence(ASN1Object<?>... parts) {
    return new ASN1Sequence(List.of(parts));
  }

  private static byte[] encode(ASN1Sequence value) throws IOException {
    var bytes = new ByteArrayOutputStream();
    new ASN1OutputStream(new DEREncoder(), bytes).writeObject(value);
    return bytes.toByteArray();
  }
}
