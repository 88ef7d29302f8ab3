package io.fastmessages.net.gate;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.fastmessages.Encryption;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.SecureRandom;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * What the members of a job share: a secret for HMAC, and a key and certificate for TLS.
 *
 * <p>Encoded, it is four lines: the format's name, then in Base64 the secret, the private key (PKCS
 * #8) and the certificate (DER). Keys without TLS have a zero byte for each of the last two.
 */
public final class Keys {
  /** Several times what {@link #encode} returns. */
  public static final int MAX_ENCODED_BYTES = 4096;

  static final int PROOF_BYTES = 32;

  private static final int SECRET_BYTES = 32;
  private static final String FORMAT = "fast-messages-credentials-1";
  private static final String HMAC = "HmacSHA256";
  private static final byte[] ABSENT = {0};
  private static final SecureRandom RANDOM = new SecureRandom();

  private final byte[] secret;
  private final PKCS8EncodedKeySpec privateKey;
  private final byte[] certificate;
  private @Nullable SSLContext tls;

  private Keys(byte[] secret, byte[] privateKey, byte[] certificate) {
    this.secret = secret;
    this.privateKey = new PKCS8EncodedKeySpec(privateKey);
    this.certificate = certificate;
  }

  /** Returns the keys of a new job. */
  public static Keys generate() {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(new ECGenParameterSpec("secp256r1"));
      KeyPair pair = generator.generateKeyPair();
      return new Keys(
          random(SECRET_BYTES), pair.getPrivate().getEncoded(), SelfSigned.certificate(pair));
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException("cannot generate credentials: " + e.getMessage(), e);
    }
  }

  /** As {@link #generate()}, but quicker if no connection of the job will be encrypted. */
  public static Keys generate(Encryption encryption, boolean spansHosts) {
    boolean tls = encryption == Encryption.ALWAYS || (encryption == Encryption.AUTO && spansHosts);
    return tls ? generate() : withoutTls();
  }

  /**
   * Returns the keys of a new job that will encrypt nothing, which spares its start the making of a
   * certificate. A connection that wants TLS all the same is dropped.
   */
  public static Keys withoutTls() {
    return new Keys(random(SECRET_BYTES), ABSENT, ABSENT);
  }

  /** Reads what {@link #encode} returned, or throws an exception that quotes none of it. */
  public static Keys decode(byte[] encoded) {
    String[] lines = new String(encoded, US_ASCII).strip().split("\\s+", -1);
    if (encoded.length > MAX_ENCODED_BYTES || !lines[0].equals(FORMAT)) {
      throw new IllegalArgumentException(
          "not credentials, which begin with the ASCII line %s and have at most %d bytes"
              .formatted(FORMAT, MAX_ENCODED_BYTES));
    }
    try {
      if (lines.length != 4) {
        throw new IllegalArgumentException(lines.length + " lines instead of 4");
      }
      Base64.Decoder base64 = Base64.getDecoder();
      Keys keys =
          new Keys(base64.decode(lines[1]), base64.decode(lines[2]), base64.decode(lines[3]));
      if (keys.secret.length != SECRET_BYTES) {
        throw new IllegalArgumentException("a secret of " + keys.secret.length + " bytes");
      }
      if (!Arrays.equals(keys.certificate, ABSENT)) {
        keys.store(); // Damage must show now, not at the first encrypted connection.
      }
      return keys;
    } catch (IllegalArgumentException | GeneralSecurityException | IOException e) {
      throw new IllegalArgumentException("the credentials are damaged or cut short", e);
    }
  }

  /** Returns all the keys, as text. */
  public byte[] encode() {
    return Stream.of(secret, privateKey.getEncoded(), certificate)
        .map(Base64.getEncoder()::encodeToString)
        .collect(Collectors.joining("\n", FORMAT + "\n", "\n"))
        .getBytes(US_ASCII);
  }

  static byte[] random(int length) {
    byte[] bytes = new byte[length];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  /** Returns what only a member can compute from these parts. */
  byte[] proof(byte[]... parts) {
    try {
      Mac mac = Mac.getInstance(HMAC);
      mac.init(new SecretKeySpec(secret, HMAC));
      for (byte[] part : parts) {
        mac.update(part);
      }
      return mac.doFinal();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("cannot compute " + HMAC, e);
    }
  }

  /** Returns one end of a TLS 1.3 connection on which both ends must show the job's certificate. */
  synchronized SSLEngine engine(boolean dialler) throws GeneralSecurityException, IOException {
    if (tls == null) {
      KeyStore store = store();
      KeyManagerFactory own = KeyManagerFactory.getInstance("SunX509");
      own.init(store, new char[0]);
      TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
      trusted.init(store);
      SSLContext context = SSLContext.getInstance("TLSv1.3");
      context.init(own.getKeyManagers(), trusted.getTrustManagers(), RANDOM);
      tls = context;
    }
    SSLEngine engine = tls.createSSLEngine();
    engine.setUseClientMode(dialler);
    engine.setNeedClientAuth(true);
    engine.setEnabledProtocols(new String[] {"TLSv1.3"});
    engine.setEnabledCipherSuites(
        new String[] {"TLS_AES_128_GCM_SHA256", "TLS_AES_256_GCM_SHA384"});
    return engine;
  }

  private KeyStore store() throws GeneralSecurityException, IOException {
    // It never leaves memory, and PKCS #12 would spend start-up time stretching an empty password.
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    Certificate parsed =
        CertificateFactory.getInstance("X.509")
            .generateCertificate(new ByteArrayInputStream(certificate));
    store.setKeyEntry(
        "job",
        KeyFactory.getInstance("EC").generatePrivate(privateKey),
        new char[0],
        new Certificate[] {parsed});
    return store;
  }
}
