package io.qspace.internal.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.UnrecoverableKeyException;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import javax.crypto.Cipher;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Reads the private keys that OpenSSL writes. The JDK takes only PKCS #8, and cannot decrypt what {@code openssl req}
 * makes by default. A wrong password is an {@link UnrecoverableKeyException}, and an unknown form a {@link
 * NoSuchAlgorithmException}.
 */
final class PrivateKeys {
    private static final String RSA = "2a864886f70d010101";
    private static final String EC = "2a8648ce3d0201";
    private static final String PBES2 = "2a864886f70d01050d";
    private static final String PBKDF2 = "2a864886f70d01050c";
    private static final int CURVE_TAG = 0xa0;

    private static final Map<String, String> ALGORITHMS =
            Map.of(RSA, "RSA", "2a864886f70d01010a", "RSASSA-PSS", EC, "EC", "2b6570", "EdDSA", "2b6571", "EdDSA");
    private static final Map<String, String> HASHES = Map.of(
            "2a864886f70d0207", "SHA1",
            "2a864886f70d0209", "SHA256",
            "2a864886f70d020a", "SHA384",
            "2a864886f70d020b", "SHA512");

    private enum BlockCipher {
        DES_EDE3_CBC("2a864886f70d0307", "DESede", 24),
        AES_128_CBC("608648016503040102", "AES", 16),
        AES_192_CBC("608648016503040116", "AES", 24),
        AES_256_CBC("60864801650304012a", "AES", 32);

        final String identifier;
        final String algorithm;
        final int keyBytes;

        BlockCipher(String identifier, String algorithm, int keyBytes) {
            this.identifier = identifier;
            this.algorithm = algorithm;
            this.keyBytes = keyBytes;
        }

        static BlockCipher of(String nameOrIdentifier) throws NoSuchAlgorithmException {
            return Arrays.stream(values())
                    .filter(cipher -> cipher.identifier.equals(nameOrIdentifier)
                            || cipher.name().replace('_', '-').equals(nameOrIdentifier))
                    .findFirst()
                    .orElseThrow(NoSuchAlgorithmException::new);
        }

        /** One wrong password in 256 leaves valid padding, so the result's shape is checked too. */
        Der decrypt(byte[] key, byte[] vector, byte[] encrypted) throws UnrecoverableKeyException {
            try {
                Cipher cipher = Cipher.getInstance(algorithm + "/CBC/PKCS5Padding");
                cipher.init(
                        Cipher.DECRYPT_MODE,
                        new SecretKeySpec(key, 0, keyBytes, algorithm),
                        new IvParameterSpec(vector));
                byte[] plain = cipher.doFinal(encrypted);
                Der value = Der.parse(plain);
                if (value.tag() == Der.SEQUENCE && Arrays.equals(value.encoded(), plain)) {
                    return value;
                }
            } catch (GeneralSecurityException | RuntimeException e) {
                // Reported below, like any other rubbish that a wrong password yields.
            }
            throw new UnrecoverableKeyException();
        }
    }

    private PrivateKeys() {}

    static PrivateKey read(Pem block, String password) throws GeneralSecurityException {
        Der key = block.lock().isPresent()
                ? unlock(block.bytes(), block.lock().get(), password)
                : Der.parse(block.bytes());
        return switch (block.label()) {
            case "PRIVATE KEY" -> ofPkcs8(key);
            case "ENCRYPTED PRIVATE KEY" -> ofPkcs8(decrypt(key, password));
            case "RSA PRIVATE KEY" -> ofBare(key, Der.ofHex("0609" + RSA), Der.ofHex("0500"));
            case "EC PRIVATE KEY" -> ofBare(key, Der.ofHex("0607" + EC), curveOf(key));
            default -> throw new NoSuchAlgorithmException();
        };
    }

    static boolean belongsTo(PrivateKey key, X509Certificate certificate) {
        if (key instanceof RSAKey secret) {
            return certificate.getPublicKey() instanceof RSAKey known
                    && known.getModulus().equals(secret.getModulus());
        }
        try {
            Signature signature =
                    Signature.getInstance(key.getAlgorithm().equals("EC") ? "SHA256withECDSA" : key.getAlgorithm());
            signature.initSign(key);
            signature.update((byte) 0);
            byte[] signed = signature.sign();
            signature.initVerify(certificate.getPublicKey());
            signature.update((byte) 0);
            return signature.verify(signed);
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    private static PrivateKey ofPkcs8(Der key) throws GeneralSecurityException {
        return KeyFactory.getInstance(nameIn(ALGORITHMS, key.part(1)))
                .generatePrivate(new PKCS8EncodedKeySpec(key.encoded()));
    }

    private static PrivateKey ofBare(Der key, Der algorithm, Der parameters) throws GeneralSecurityException {
        Der version = new Der(Der.INTEGER, new byte[1]);
        return ofPkcs8(
                Der.sequenceOf(version, Der.sequenceOf(algorithm, parameters), new Der(Der.OCTETS, key.encoded())));
    }

    private static Der curveOf(Der key) throws NoSuchAlgorithmException {
        return key.parts().stream()
                .filter(part -> part.tag() == CURVE_TAG)
                .findFirst()
                .orElseThrow(NoSuchAlgorithmException::new)
                .part(0);
    }

    /** PBES2 with PBKDF2, as in RFC 8018. */
    private static Der decrypt(Der encrypted, String password) throws GeneralSecurityException {
        Der derivation = parametersOf(encrypted.part(0), PBES2).part(0);
        Der encryption = parametersOf(encrypted.part(0), PBES2).part(1);
        List<Der> parameters = parametersOf(derivation, PBKDF2).parts();
        Der last = parameters.get(parameters.size() - 1);
        String hash = last.tag() == Der.SEQUENCE ? nameIn(HASHES, last) : "SHA1";
        BlockCipher cipher = BlockCipher.of(encryption.part(0).hex());
        PBEKeySpec recipe = new PBEKeySpec(
                password.toCharArray(),
                parameters.get(0).contents(),
                parameters.get(1).number(),
                cipher.keyBytes * Byte.SIZE);
        byte[] key = SecretKeyFactory.getInstance("PBKDF2WithHmac" + hash)
                .generateSecret(recipe)
                .getEncoded();
        return cipher.decrypt(
                key, encryption.part(1).contents(), encrypted.part(1).contents());
    }

    /** The traditional format's key is two rounds of MD5, salted with the start of the vector. */
    private static Der unlock(byte[] encrypted, Pem.Lock lock, String password) throws GeneralSecurityException {
        byte[] vector = HexFormat.of().parseHex(lock.vectorInHex());
        MessageDigest md5 = MessageDigest.getInstance("MD5");
        byte[] key = new byte[2 * md5.getDigestLength()];
        for (int at = 0; at < key.length; at += md5.getDigestLength()) {
            md5.update(key, 0, at);
            md5.update(password.getBytes(UTF_8));
            md5.update(vector, 0, 8);
            md5.digest(key, at, md5.getDigestLength());
        }
        return BlockCipher.of(lock.cipher()).decrypt(key, vector, encrypted);
    }

    private static Der parametersOf(Der algorithm, String expected) throws NoSuchAlgorithmException {
        if (!algorithm.part(0).hex().equals(expected)) {
            throw new NoSuchAlgorithmException();
        }
        return algorithm.part(1);
    }

    private static String nameIn(Map<String, String> names, Der algorithm) throws NoSuchAlgorithmException {
        String name = names.get(algorithm.part(0).hex());
        if (name == null) {
            throw new NoSuchAlgorithmException();
        }
        return name;
    }
}
