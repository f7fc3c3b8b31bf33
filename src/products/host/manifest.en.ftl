manifest-too-new = a later mqdoctor wrote this manifest, so it was not used. Upgrade to read it
