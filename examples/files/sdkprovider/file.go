package sdkprovider

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/files/folder"
)

// File returns the files_file resource. The framework half lists it.
func File() *schema.Resource {
	return &schema.Resource{
		Description: "A text file.",
		Schema: map[string]*schema.Schema{
			"path":    {Type: schema.TypeString, Required: true, ForceNew: true},
			"content": {Type: schema.TypeString, Required: true},
		},
		Identity: &schema.ResourceIdentity{SchemaFunc: func() map[string]*schema.Schema {
			return map[string]*schema.Schema{"path": {Type: schema.TypeString, RequiredForImport: true}}
		}},
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughWithIdentity("path")},
		CreateContext: writeFile,
		ReadContext:   readFile,
		UpdateContext: writeFile,
		DeleteContext: remove,
	}
}

func writeFile(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	path := d.Get("path").(string)
	if err := meta.(*folder.Folder).Write(path, d.Get("content").(string)); err != nil {
		return diag.FromErr(err)
	}
	d.SetId(path)
	return readFile(ctx, d, meta)
}

func readFile(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	content, found, err := meta.(*folder.Folder).Read(d.Id())
	if err != nil {
		return diag.FromErr(err)
	}
	if !found {
		d.SetId("")
		return nil
	}
	return diag.FromErr(SetFile(d, d.Id(), content))
}

// SetFile stores the state and the identity of a files_file.
func SetFile(d *schema.ResourceData, path, content string) error {
	d.SetId(path)
	identity, err := d.Identity()
	if err != nil {
		return err
	}
	return errors.Join(d.Set("path", path), d.Set("content", content), identity.Set("path", path))
}

// remove deletes the file whose path is the resource's ID.
func remove(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	return diag.FromErr(meta.(*folder.Folder).Remove(d.Id()))
}

func fileDataSource() *schema.Resource {
	return &schema.Resource{
		Description: "The content of a text file.",
		Schema: map[string]*schema.Schema{
			"path":    {Type: schema.TypeString, Required: true},
			"content": {Type: schema.TypeString, Computed: true},
		},
		ReadContext: func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			path := d.Get("path").(string)
			content, found, err := meta.(*folder.Folder).Read(path)
			if err == nil && !found {
				return diag.Errorf("there is no file %q", path)
			}
			d.SetId(path)
			return diag.FromErr(errors.Join(err, d.Set("content", content)))
		},
	}
}
