package io.fastmessages.net.gate;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.Signature;
import java.util.HexFormat;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;

/**
 * Lays out a job's certificate (RFC 5280, section 4.1), which the JDK can sign and read but has no
 * API to build. All but the key and the signature is constant. A library for this costs every
 * program 10 MB of signed jars, and every job most of a second to verify them.
 */
final class SelfSigned {
  private static final int INTEGER = 0x02;
  private static final int BIT_STRING = 0x03;
  private static final int OBJECT_IDENTIFIER = 0x06;
  private static final int UTC_TIME = 0x17;
  private static final int GENERALIZED_TIME = 0x18;
  private static final int SEQUENCE = 0x30;

  /** 1.2.840.10045.4.3.2, from RFC 5758. */
  private static final String ECDSA_WITH_SHA256 = "2a8648ce3d040302";

  private static final String EPOCH = "700101000000Z";

  /** What RFC 5280 prescribes for a certificate that does not expire. */
  private static final String NEVER = "99991231235959Z";

  private SelfSigned() {}

  /** Returns the DER encoding of a certificate that is valid whatever a host's clock says. */
  static byte[] certificate(KeyPair pair) throws GeneralSecurityException {
    byte[] serialNumber = der(INTEGER, new byte[] {1});
    byte[] algorithm =
        der(SEQUENCE, der(OBJECT_IDENTIFIER, HexFormat.of().parseHex(ECDSA_WITH_SHA256)));
    byte[] name = new X500Principal("CN=Fast Messages job").getEncoded();
    byte[] validity =
        der(
            SEQUENCE,
            der(UTC_TIME, EPOCH.getBytes(US_ASCII)),
            der(GENERALIZED_TIME, NEVER.getBytes(US_ASCII)));
    byte[] key = pair.getPublic().getEncoded();
    byte[] signed = der(SEQUENCE, serialNumber, algorithm, name, validity, name, key);

    Signature signer = Signature.getInstance("SHA256withECDSA");
    signer.initSign(pair.getPrivate());
    signer.update(signed);
    byte[] unusedBits = {0};
    return der(SEQUENCE, signed, algorithm, der(BIT_STRING, unusedBits, signer.sign()));
  }

  /** Returns the tag, the length in its shortest form and the contents, which are under 64 KiB. */
  private static byte[] der(int tag, byte[]... contents) {
    int length = Stream.of(contents).mapToInt(part -> part.length).sum();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(tag);
    if (length > 0xff) {
      out.write(0x82);
      out.write(length >> Byte.SIZE);
    } else if (length > 0x7f) {
      out.write(0x81);
    }
    out.write(length);
    Stream.of(contents).forEach(out::writeBytes);
    return out.toByteArray();
  }
}
