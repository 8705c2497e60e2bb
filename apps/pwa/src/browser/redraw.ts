const QUALITY = 0.95;

/**
 * The same picture with nothing but its pixels. A location can sit in Exif, XMP, a maker's note, a thumbnail or a
 * trailing video, so nothing of the file is carried over. Rejects if the browser cannot read the picture.
 */
export async function redraw(photo: Blob): Promise<Blob> {
  const picture = await createImageBitmap(photo);
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  const context = canvas.getContext('2d');
  if (!context) throw new RangeError('The picture is too large to draw.');
  context.drawImage(picture, 0, 0);
  picture.close();
  return canvas.convertToBlob({
    type: /jpeg|hei[cf]/.test(photo.type) ? 'image/jpeg' : 'image/png',
    quality: QUALITY,
  });
}
